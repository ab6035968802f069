"""What the shop and its staff do to a conversation: look, take over, reply, hand back, erase."""

from collections.abc import Callable
from dataclasses import dataclass

from xiaoer.aws.leases import Lease, NoSuchConversation
from xiaoer.aws.stores import CustomerStore
from xiaoer.base import clock
from xiaoer.base.ids import digest
from xiaoer.base.refusals import (
    Conflict,
)
from xiaoer.dialogue.state import DialogueState, HandledBy
from xiaoer.dialogue.turns import Turn
from xiaoer.service.committer import Committer
from xiaoer.service.progress import AT_ONCE
from xiaoer.service.turns import UsedMessageId


@dataclass(eq=False, repr=False)
class StaffDesk:
    committer: Committer
    store_of: Callable[[str], CustomerStore]

    def look(self, conversation_id: str) -> DialogueState:
        state = self.committer.conversations.state(conversation_id)
        if state is None:
            raise NoSuchConversation
        self.committer.engine.sessions.close_if_idle(state, clock.now())
        return state

    def change(
        self, conversation_id: str, handled_by: HandledBy | None, settings: dict[str, str | None]
    ) -> DialogueState:
        engine = self.committer.engine
        with self.committer.holding(self._lease(conversation_id, seize=handled_by == "human")) as held:
            if handled_by == "human":
                engine.desk.keep(engine.begin_turn(held.state, None))
            elif handled_by == "bot":
                engine.desk.hand_back(held.state)
            held.state = held.state.model_copy(update=settings)
            self.committer.commit(held, None)
            return held.state

    def reply(self, conversation_id: str, text: str, message_id: str | None) -> Turn:
        """Staff who speak have taken over."""
        engine, fingerprint = self.committer.engine, digest(["staff", text], 12)
        if message_id and (turn := self._already_sent(conversation_id, message_id, fingerprint)):
            return turn
        seize = self.look(conversation_id).handled_by == "bot"
        with self.committer.holding(self._lease(conversation_id, seize=seize)) as held:
            if message_id and (turn := self._already_sent(conversation_id, message_id, fingerprint)):
                return turn
            context = engine.begin_turn(held.state, None)
            context.turn.message_id = message_id or context.turn.message_id
            context.turn.author, context.turn.track = "staff", "human"
            engine.desk.keep(context)
            context.say(text)
            turn = engine.commit_turn(context).turn
            self.committer.commit(held, turn, fingerprint=fingerprint)
            return turn

    def erase(self, conversation_id: str) -> None:
        with self.committer.holding(self._lease(conversation_id, seize=False)) as held:
            if held.state.attempt:
                detail = "A write of this conversation is still being checked. Erase it once that has settled."
                raise Conflict(detail)
            for owner in {conversation_id, *held.state.customers}:
                self.store_of(owner).erase()
            self.committer.conversations.erase(held.lease)

    def _already_sent(self, conversation_id: str, message_id: str, fingerprint: str) -> Turn | None:
        stored = self.committer.conversations.answered(conversation_id, message_id)
        if stored and stored.fingerprint != fingerprint:
            raise UsedMessageId
        return stored.turn if stored else None

    def _lease(self, conversation_id: str, *, seize: bool) -> Lease:
        leases = self.committer.leases
        return leases.seize_for_staff(conversation_id) if seize else leases.acquire(conversation_id, wait=AT_ONCE.wait)
