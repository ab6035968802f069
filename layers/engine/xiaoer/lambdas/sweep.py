"""The schedule, and the two queues by which it shares out a large sweep: does whatever is due."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from xiaoer.base import clock
from xiaoer.bootstrap import attachments, sweep
from xiaoer.lambdas.batches import process_batch


def handler(event: dict[str, Any], context: LambdaContext) -> Any:
    if "Records" in event:
        return process_batch(event, lambda body: sweep().work(body, context.get_remaining_time_in_millis() / 1000))
    counts = sweep().run(context.get_remaining_time_in_millis() / 1000)
    attachments().expire(until=clock.wall() + context.get_remaining_time_in_millis() / 2000)  # half of what is left
    return counts
