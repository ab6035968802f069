"""The schedule, and the two queues by which it shares out a large sweep: does whatever is due."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from xiaoer.bootstrap import sweep
from xiaoer.lambdas.batches import process_batch


def handler(event: dict[str, Any], context: LambdaContext) -> Any:
    if "Records" in event:
        return process_batch(event, lambda body: sweep().work(body, context.get_remaining_time_in_millis() / 1000))
    return sweep().run(context.get_remaining_time_in_millis() / 1000)
