"""Sends a conversation's pending replies to one channel, oldest first, never passing an unfinished one."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass

from xiaoer.aws.outbox import CLAIM_SECONDS, Outbox, Queued, Reply
from xiaoer.aws.queues import Queue
from xiaoer.base import clock
from xiaoer.base.logs import BotFault, count, log_failure
from xiaoer.channels.registry import Channels
from xiaoer.replies.channel import ChannelExecutionContext, ReplyResult
from xiaoer.replies.rendering import parts_for

_WAITS = (0.3, 2, 10, 60, 300, 1800, 7200)  # after each failed try; the eighth is final
_LONGEST_SLEEP = 2  # longer waits are left to the sweep


@dataclass(frozen=True)
class Notifier:
    """A queue message only says where to look, so losing one costs time and never a reply."""

    channels: Channels
    queue_of: Callable[[str], Queue]

    def __call__(self, conversation_id: str, channel: str) -> None:
        body = json.dumps({"conversation_id": conversation_id, "channel": channel})
        try:
            self.queue_of(self.channels.family(channel)).send(body, conversation_id, channel)
        except Exception as error:
            log_failure("outbox was not notified; the sweep will", error, channel=channel)


@dataclass(frozen=True)
class Delivery:
    outbox: Outbox
    channels: Channels
    project: str

    def run(self, conversation_id: str, channel: str, seconds: float) -> None:
        last_start = clock.wall() + seconds - CLAIM_SECONDS
        while clock.wall() < last_start and (head := self.outbox.head(conversation_id, channel)):
            wait = head.reply.not_before - clock.now()
            if wait > _LONGEST_SLEEP:
                return
            time.sleep(max(wait, 0))
            claimed = self.outbox.claim(head)
            if claimed is None:
                return
            self._record(claimed, self._send(claimed.reply))

    def _send(self, reply: Reply) -> ReplyResult:
        context = ChannelExecutionContext(
            conversation_id=reply.conversation_id,
            delivery_id=reply.id,
            session_id=reply.session_id,
            user_id=reply.customer_id,
            project=self.project,
            tool_name=reply.send.tool,
            source=reply.send.source,
            in_reply_to=reply.in_reply_to,
        )
        try:
            channel = self.channels.open(reply.send.channel)
            return channel.send(parts_for(channel, reply.send)[0], context)
        except Exception as error:
            log_failure("channel raised", error, channel=reply.send.channel)
            return ReplyResult.failed(
                str(error) if isinstance(error, BotFault) else type(error).__name__, retryable=True
            )

    def _record(self, claimed: Queued, result: ReplyResult) -> None:
        reply = claimed.reply
        reply.tries, reply.reason, reply.platform_message_id = reply.tries + 1, result.reason, result.message_id
        if result.success or not result.retryable or reply.tries > len(_WAITS):
            reply.status = "sent" if result.success else "failed"
            self.outbox.finish(claimed)
        else:
            reply.not_before = clock.now() + max(_WAITS[reply.tries - 1], result.retry_after or 0)
            self.outbox.postpone(claimed)
        count(
            "reply.send.count",
            channel=reply.send.channel,
            result="retry" if reply.status == "pending" else reply.status,
        )
