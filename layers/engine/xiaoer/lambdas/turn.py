"""The inbox queue: runs a queued message's turn. Its answer leaves through the outbox."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from xiaoer.base.logs import logger
from xiaoer.bootstrap import attachments, channels, delivery, turns
from xiaoer.dialogue.messages import UserMessage
from xiaoer.lambdas.batches import process_batch
from xiaoer.service.fetch_photos import with_photos
from xiaoer.service.progress import QUEUED
from xiaoer.service.turns import UsedMessageId


def handler(event: dict[str, Any], context: LambdaContext) -> Any:
    return process_batch(event, _take_turn)


def _take_turn(body: str) -> None:
    message = UserMessage.model_validate_json(body)
    if any(message.handles):
        message = with_photos(message, channels(), attachments())
    if message.origin:
        delivery().reopen(message.sender_id, message.origin.channel)
    try:
        turns().run(message, QUEUED)
    except UsedMessageId:  # trying again cannot help
        logger.warning("dropped a message whose id was used for another", extra={"message_id": message.message_id})
