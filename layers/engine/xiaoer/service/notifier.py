import json
from collections.abc import Callable

from xiaoer.aws.outbox import CLAIM_SECONDS
from xiaoer.aws.queues import Queue
from xiaoer.base import clock
from xiaoer.base.components import component
from xiaoer.base.logs import log_failure
from xiaoer.channels.registry import Channels


@component
class Notifier:
    """A queue message only says where to look, so losing one costs time and never a reply."""

    channels: Channels
    queue_of: Callable[[str], Queue]

    def __call__(self, conversation_id: str, channel: str) -> None:
        body = json.dumps({"conversation_id": conversation_id, "channel": channel})
        # The claims keep the order. A lasting group would wait out the visibility timeout of a worker that died.
        period = str(int(clock.now() // CLAIM_SECONDS))
        try:
            self.queue_of(self.channels.family(channel)).send(body, conversation_id, channel, period)
        except Exception as error:
            log_failure("outbox was not notified; the sweep will", error, channel=channel)
