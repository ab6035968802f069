"""Sends a conversation's pending replies to one channel, oldest first, never passing an unfinished one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import sleep

from xiaoer.aws.late_replies import LateReplies
from xiaoer.aws.outbox import CLAIM_SECONDS, Outbox, Queued, Reply
from xiaoer.aws.pacing import Pacing
from xiaoer.base import clock
from xiaoer.base.correlation import correlated
from xiaoer.base.http import NoAnswer
from xiaoer.base.ids import digest
from xiaoer.base.logs import BotFault, log_failure
from xiaoer.channels.registry import Channels
from xiaoer.replies.channel import Bounce, Channel, ChannelExecutionContext, Outgoing, Rate, ReplyResult
from xiaoer.replies.logs import record_send
from xiaoer.replies.rendering import parts_for

_WAITS = (0.3, 2, 10, 30, 60, 120, 300, 600)  # after each failed try; the last repeats
_GIVE_UP_AFTER = 3 * 3600
_FEWEST_TRIES = 3  # for one that spent its hours waiting behind another
_LONGEST_WAIT = 24 * 3600
_LATE = "-late"  # ends the delivery id of what goes the late way
_REMEMBERED_BOUNCES = 20
_LONGEST_SLEEP = 4  # longer waits are left to the sweep


@dataclass(frozen=True)
class _Part:
    """The next part of a reply, ready to send; or why there can be none."""

    channel: Channel | None = None
    outgoing: Outgoing = field(default_factory=Outgoing)
    pace: tuple[str, Rate] | None = None
    of: int = 1  # how many parts the reply has
    failure: ReplyResult = field(default_factory=lambda: ReplyResult.failed("its worker stopped at every try"))


@dataclass(eq=False, repr=False)
class Delivery:
    outbox: Outbox
    pacing: Pacing
    channels: Channels
    project: str
    notify: Callable[[str, str], None]

    def run(self, conversation_id: str, channel: str, seconds: float) -> None:
        last_start = clock.wall() + seconds - CLAIM_SECONDS - _LONGEST_SLEEP
        while clock.wall() < last_start and (head := self.outbox.head(conversation_id, channel)):
            if head.item.get("claim_until", 0) > clock.wall():
                return  # its worker will go on down the line
            wait = head.reply.not_before - clock.now()
            if wait <= 0:
                with correlated(conversation_id, head.reply.in_reply_to or head.reply.id):
                    wait = self._try(head)
            if wait > _LONGEST_SLEEP:
                return
            sleep(wait)

    def bounce(self, bounce: Bounce) -> None:
        """Shows a reply as failed after all, so that the part which did not arrive can be sent again."""
        reply_id, _, part = bounce.delivery_id.removesuffix(_LATE).partition("-")
        queued = self.outbox.find_queued(bounce.conversation_id, reply_id)
        reply = queued.reply if queued else self.outbox.find(bounce.conversation_id, reply_id)
        if reply is None or bounce.platform_message_id in reply.bounced:
            return
        if reply.late != bounce.delivery_id.endswith(_LATE):  # all of it has since gone the other way
            return
        claimed = self.outbox.claim(queued) if queued else None
        if reply.status == "pending" and not claimed:
            raise BotFault("a reply bounced while it was being sent; this will be tried again")
        reply.bounced = [*reply.bounced, bounce.platform_message_id][-_REMEMBERED_BOUNCES:]
        if not reply.lose(int(part or 1) - 1) and claimed:  # that part is to be sent again anyway
            self.outbox.release(Queued(reply, claimed.item))
            return
        reply.status, reply.reason = "failed", bounce.reason
        goes_late = (bounce.too_late or reply.late) and self._goes_late(reply)
        if claimed:
            self.outbox.finish(Queued(reply, claimed.item))
        else:
            self.outbox.amend(reply)
        if goes_late and self.outbox.send_again(reply):
            self.notify(reply.conversation_id, reply.send.channel)
        record_send(reply.send.channel, "retry" if goes_late else "failed", reply_id=reply.id, cause=bounce.reason)

    def reopen(self, conversation_id: str, channel: str) -> None:
        """The customer has written, so the platform now takes what was too late."""
        most = self.channels.kind(channel).late_replies if channel in self.channels else 0
        if most and LateReplies(self.outbox).send_again(conversation_id, channel, most):
            self.notify(conversation_id, channel)

    def _goes_late(self, reply: Reply) -> bool:
        """By the channel's way for late replies. If it has none, the reply waits for the customer's next message."""
        if not reply.late and self.channels.open(reply.send.channel).when_late():
            reply.start_over(late=True)
            return True
        LateReplies(self.outbox).keep(reply)
        return False

    def _try(self, head: Queued) -> float:
        """Returns how long the platform's rate makes it wait, if it does."""
        kills_workers = "claim" in head.item and _is_hopeless(head.reply)
        part = _Part() if kills_workers else self._next_part(head.reply)
        if part.pace and (wait := self.pacing.take(*part.pace)):
            return wait
        if claimed := self.outbox.claim(head):
            result = self._send(claimed.reply, part)
            self._record(claimed, result, part.of)
            if part.pace and result.retryable and result.retry_after:
                self.pacing.hold(*part.pace, min(result.retry_after, _LONGEST_WAIT))
        return 0

    def _next_part(self, reply: Reply) -> _Part:
        try:
            channel = self.channels.open(reply.send.channel)
            channel = (reply.late and channel.when_late()) or channel
            parts = parts_for(channel, reply.send, reply.numbers)
            outgoing = parts[min(reply.next_part, len(parts) - 1)]
            pace = channel.pace(outgoing)
            return _Part(
                channel, outgoing, (digest([channel.code, pace[0]], 32), pace[1]) if pace else None, len(parts)
            )
        except Exception as error:
            return _Part(failure=_failure_from(error, reply))

    def _send(self, reply: Reply, part: _Part) -> ReplyResult:
        if part.channel is None:
            return part.failure
        part_id = f"{reply.id}-{reply.next_part + 1}" if reply.next_part else reply.id
        context = ChannelExecutionContext(
            conversation_id=reply.conversation_id,
            delivery_id=part_id + _LATE if reply.late else part_id,
            session_id=reply.session_id,
            user_id=reply.customer_id,
            project=self.project,
            language=reply.language,
            tool_name=reply.send.tool,
            source=reply.send.source,
            in_reply_to=reply.in_reply_to,
            extensions={"try": reply.tries, "part": reply.next_part + 1},
        )
        try:
            result: object = part.channel.send(part.outgoing, context)
        except Exception as error:
            return _failure_from(error, reply)
        return result if isinstance(result, ReplyResult) else ReplyResult.failed("`send` must return a ReplyResult")

    def _record(self, claimed: Queued, result: ReplyResult, parts: int) -> None:
        reply = claimed.reply
        reply.reason, tries = str(result.reason)[:300], reply.tries
        if result.success and result.message_id is not None:
            reply.platform_message_id = str(result.message_id)[:300]
        if result.success:
            reply.note_part_sent(parts)
        elif result.too_late or (reply.late and not result.retryable):
            reply.status = "pending" if self._goes_late(reply) else "failed"
        elif not result.retryable or _is_hopeless(reply):
            reply.status = "failed"
        else:
            wait = max(_WAITS[min(tries, len(_WAITS)) - 1], min(result.retry_after or 0, _LONGEST_WAIT))
            reply.not_before = clock.now() + wait
        (self.outbox.release if reply.status == "pending" else self.outbox.finish)(claimed)
        outcome = "sent" if result.success else "retry" if reply.status == "pending" else "failed"
        record_send(
            reply.send.channel, outcome, reply_id=reply.id, tool=reply.send.tool, tries=tries, cause=reply.reason
        )


def _is_hopeless(reply: Reply) -> bool:
    return reply.tries >= _FEWEST_TRIES and clock.now() - reply.queued_at >= _GIVE_UP_AFTER


def _failure_from(error: Exception, reply: Reply) -> ReplyResult:
    """A fault in the bot's settings is final, so it shows at once. Once it is mended, the reply can be sent again."""
    if isinstance(error, BotFault | NoAnswer):
        return ReplyResult.failed(str(error), retryable=isinstance(error, NoAnswer))
    log_failure("channel raised", error, channel=reply.send.channel)
    return ReplyResult.failed(f"the channel raised {type(error).__name__}", retryable=True)
