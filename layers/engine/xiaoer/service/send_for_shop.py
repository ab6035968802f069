"""What the shop does with replies from outside a turn: call a reply tool, see how sends stand, send one again."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from xiaoer.aws.leases import NoSuchConversation
from xiaoer.aws.outbox import Outbox, Reply
from xiaoer.base.ids import digest
from xiaoer.base.refusals import (
    Conflict,
    Invalid,
    NotFound,
    UpstreamFailed,
)
from xiaoer.channels.registry import Channels
from xiaoer.desk.records import Actor, Record
from xiaoer.dialogue.messages import MAX_ID, Origin
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.turns import Turn
from xiaoer.replies.tools import ReplyTools
from xiaoer.service.committer import Committer
from xiaoer.service.progress import AT_ONCE


@dataclass(eq=False, repr=False)
class Sending:
    committer: Committer
    tools: ReplyTools
    channels: Channels
    outbox: Outbox

    def call(self, conversation_id: str, tool: str, arguments: Mapping[str, Any], key: str | None) -> Turn:
        """The shop may write first, so this can begin a conversation. A key that was used returns its first turn."""
        if not self.tools.is_on(tool):
            raise NotFound(
                "This reply tool is turned off." if tool in self.tools.tools else "There is no such reply tool."
            )
        committer = self.committer
        message_id = f"reply:{digest(key, 32)}" if key else None
        fingerprint = digest(["reply", tool, arguments], 12) if key else None
        with committer.holding(committer.leases.acquire(conversation_id, wait=AT_ONCE.wait, create=True)) as held:
            if message_id and (stored := committer.conversations.answered(conversation_id, message_id)):
                if stored.fingerprint != fingerprint:
                    raise Conflict("Idempotency-Key: this key was already used for a different request.")
                return stored.turn
            turn = self._turn(held.state, tool, arguments, message_id)
            committer.commit(held, turn, fingerprint=fingerprint)
            return turn

    def latest(self, conversation_id: str, limit: int, before: str) -> list[Reply]:
        replies = self.outbox.latest(conversation_id, limit, before)
        if not replies and self.committer.conversations.state(conversation_id) is None:
            raise NoSuchConversation
        return replies

    def send_again(self, conversation_id: str, reply_id: str, by: Actor) -> Reply:
        # Under the lease, so that it cannot slip back into a conversation that is being erased.
        with self.committer.holding(self.committer.leases.acquire(conversation_id, wait=AT_ONCE.wait)) as held:
            reply = self.outbox.find(conversation_id, reply_id)
            if reply is None:
                raise NotFound("There is no such reply.")
            if reply.status != "failed":
                raise Conflict(f"Only a failed reply can be sent again, and this one is {reply.status}.")
            again = self.outbox.send_again(reply) or self.outbox.find(conversation_id, reply_id) or reply
            self.committer.notify(conversation_id, reply.send.channel)
            self.committer.commit(held, None, records=[Record(at=self.committer.engine.now(), by=by, act="sent_again")])
        return again

    def _turn(self, state: DialogueState, tool: str, arguments: Mapping[str, Any], message_id: str | None) -> Turn:
        engine = self.committer.engine
        engine.sessions.close_if_idle(state, engine.now())
        state.origin = state.origin or self._first_origin(state.sender_id)
        context = engine.begin_turn(state, None)
        context.turn.message_id = message_id or context.turn.message_id
        result = self.tools.call(context, tool, arguments, "api")
        if result.parameter:
            raise Invalid.field(f"parameters.{result.parameter}", result.reason.removeprefix(f"{result.parameter}: "))
        if not result.success:
            raise UpstreamFailed(f"Nothing was sent: {result.reason}.")
        context.turn.trace["reply"] = {"tool": tool, "id": result.message_id if context.turn.sends else None}
        if context.turn.messages and not state.session:  # their buttons lapse with it, like any others
            engine.sessions.prepare(state, context.now)
            context.turn.session_id = state.session.id if state.session else None
        return engine.commit_turn(context).turn

    def _first_origin(self, conversation_id: str) -> Origin | None:
        """A chat platform gives its user's address only when they write."""
        channel = self.channels.owning(conversation_id)
        if channel and self.channels.kind(channel).address_of(None) is None:
            raise NoSuchConversation
        if not 0 < len(conversation_id.partition(":")[2] if channel else conversation_id) <= MAX_ID:
            raise Invalid.field("conversation_id", f"expected 1 to {MAX_ID} characters, apart from a channel's prefix")
        return Origin(channel=channel) if channel else None
