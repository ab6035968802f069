"""An outbox queue: sends the pending replies that a notification points to. Deployed once for each family."""

import json
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from xiaoer.replies.channel import Bounce
from xiaoer.service.batches import process_batch
from xiaoer.service.wiring.delivery import delivery


def handler(event: dict[str, Any], context: LambdaContext) -> Any:
    def deliver(body: str) -> None:
        line = json.loads(body)
        if "bounce" in line:
            delivery().bounce(Bounce(**line["bounce"]))
        else:
            delivery().run(line["conversation_id"], line["channel"], context.get_remaining_time_in_millis() / 1000)

    return process_batch(event, deliver)
