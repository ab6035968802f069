"""A platform's callback: verify, normalise, enqueue, acknowledge."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass

from xiaoer.aws.queues import Queue
from xiaoer.base.correlation import correlated
from xiaoer.base.logs import BotFault, log_failure, logger
from xiaoer.base.refusals import (
    BadSignature,
    Invalid,
    NotFound,
)
from xiaoer.channels.registry import Channels
from xiaoer.dialogue.messages import UserMessage
from xiaoer.replies.channel import Callback, Receipt, TwoWayChannel


@dataclass(eq=False, repr=False)
class Intake:
    channels: Channels
    inbox: Queue
    agents: frozenset[str]
    outbox_of: Callable[[str], Queue]

    def receive(self, name: str, callback: Callback) -> Receipt:
        try:
            channel = self.channels.open(name) if name in self.channels.configs else None
        except BotFault as fault:
            log_failure("channel is not set up", fault, channel=name)
            raise BadSignature("This channel is not set up, so no signature is accepted.") from None
        if not isinstance(channel, TwoWayChannel):
            raise NotFound("There is no such channel.")
        receipt = channel.receive(callback)
        if any(message.agent not in (None, *self.agents) for message in receipt.messages):
            raise Invalid.field("agent", "the bot has no such agent")
        self.inbox.send_all([(_in_ascii(message), message.sender_id) for message in receipt.messages])
        for message in receipt.messages:
            with correlated(message.sender_id, message.message_id):
                logger.info("queued", extra={"message_id": message.message_id, "channel": name})
        bounces = [(json.dumps({"bounce": asdict(bounce)}), bounce.delivery_id) for bounce in receipt.bounces]
        self.outbox_of(channel.family).send_all(bounces)
        return receipt


def _in_ascii(message: UserMessage) -> str:
    """SQS refuses some characters that a customer can send, such as U+FFFF."""
    return json.dumps(message.model_dump(mode="json", exclude_defaults=True), separators=(",", ":"))
