"""A platform's callback: verify, normalise, enqueue, acknowledge."""

from dataclasses import dataclass

from xiaoer.aws.queues import Queue
from xiaoer.base.correlation import correlated
from xiaoer.base.logs import log_failure, logger
from xiaoer.base.problems import Problem, invalid
from xiaoer.base.secrets import MissingSecret
from xiaoer.channels.registry import Channels
from xiaoer.replies.channel import Callback, Receipt, TwoWayChannel


@dataclass(frozen=True)
class Intake:
    channels: Channels
    inbox: Queue
    agents: frozenset[str]

    def receive(self, name: str, callback: Callback) -> Receipt:
        try:
            channel = self.channels.open(name) if name in self.channels.configs else None
        except MissingSecret as missing:
            log_failure("channel is not set up", missing, channel=name)
            raise Problem(401, "This channel is not set up, so no signature is accepted.") from None
        if not isinstance(channel, TwoWayChannel):
            raise Problem(404, "There is no such channel.")
        receipt = channel.receive(callback)
        if any(message.agent not in (None, *self.agents) for message in receipt.messages):
            raise invalid("agent", "the bot has no such agent")
        for message in receipt.messages:
            with correlated(message.sender_id, message.message_id):
                self.inbox.send(message.model_dump_json(exclude_defaults=True), message.sender_id)
                logger.info("queued", extra={"message_id": message.message_id, "channel": name})
        return receipt
