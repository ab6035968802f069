"""What the shop and its staff do to a conversation: look, take over, reply, note, assign, hand back, close, erase."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from xiaoer.aws.leases import Lease, NoSuchConversation
from xiaoer.aws.roster import Roster
from xiaoer.aws.stores import CustomerStore
from xiaoer.base import clock
from xiaoer.base.ids import digest
from xiaoer.base.refusals import Conflict, Invalid
from xiaoer.desk.listing import Status
from xiaoer.desk.records import Act, Actor, Record
from xiaoer.desk.requests import Requests
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import BotMessage, Send
from xiaoer.dialogue.state import DialogueState, HandledBy
from xiaoer.dialogue.turns import Turn
from xiaoer.service.attachments import SENDING_SECONDS, Attachments
from xiaoer.service.committer import Committer
from xiaoer.service.progress import AT_ONCE
from xiaoer.service.turns import UsedMessageId

_SHOP = Actor()
_TURNS_AT_ONCE, _BYTES_AT_ONCE = 200, 2_000_000


@dataclass(eq=False, repr=False)
class StaffDesk:
    committer: Committer
    requests: Requests
    roster: Roster
    attachments: Attachments
    store_of: Callable[[str], CustomerStore]

    def look(self, conversation_id: str) -> DialogueState:
        state = self.committer.conversations.state(conversation_id)
        if state is None:
            raise NoSuchConversation
        self.committer.engine.sessions.close_if_idle(state, clock.now())
        return state

    def summary(self, state: DialogueState, language: str | None) -> str | None:
        if state.request is None:
            return state.handoff.summary if state.handoff else None
        return self.requests.summary(self.committer.engine.begin_turn(state, None), state.request, language)

    def change(
        self,
        conversation_id: str,
        handled_by: HandledBy | None,
        settings: Mapping[str, Any],
        *,
        status: Status | None = None,
        read: bool = False,
        settled: bool = False,
        by: Actor = _SHOP,
    ) -> DialogueState:
        """`settings` are fields of the state."""
        assignee = self.roster.member(settings["assignee"]) if settings.get("assignee") else None
        if settings.get("assignee") and assignee is None:
            raise Invalid.field("assignee", "no member of staff has this id")
        if status == "closed" and handled_by == "human":
            raise Invalid.field("status", "closing hands the conversation back to the bot")
        with self.committer.holding(self._lease(conversation_id, seize=handled_by == "human")) as held:
            before, held.state = held.state, held.state.model_copy(update=settings)
            context = self.committer.engine.begin_turn(held.state, None)
            acts = [*(self._settle(context) if settled else ()), *self._move(context, handled_by, status)]
            records = [Record(at=context.now, by=by, act=act) for act in acts]
            if held.state.assignee != before.assignee:
                records.append(Record(at=context.now, by=by, act="assigned", text=assignee.name if assignee else ""))
            if read and held.state.request:
                held.state.request.unread = 0
            self.committer.commit(held, context.turn, records=records)
            return held.state

    def reply(
        self,
        conversation_id: str,
        text: str,
        message_id: str | None,
        *,
        attachments: Sequence[str] = (),
        after: int | None = None,
        by: Actor = _SHOP,
    ) -> Turn:
        """Staff who speak have taken over. `after` is how far they had read."""
        engine, fingerprint = self.committer.engine, digest(["staff", text, *attachments], 12)
        if message_id and (turn := self._already_sent(conversation_id, message_id, fingerprint)):
            return turn
        seize = self.look(conversation_id).handled_by == "bot"
        self.attachments.accept(conversation_id, attachments)
        if seize:  # a reply that is held back takes nothing over
            self._hold_back(conversation_id, after, by)
        with self.committer.holding(self._lease(conversation_id, seize=seize)) as held:
            if message_id and (turn := self._already_sent(conversation_id, message_id, fingerprint)):
                return turn
            self._hold_back(conversation_id, after, by)
            context = engine.begin_turn(held.state, None)
            request, turn = engine.desk.keep(context), context.turn
            turn.message_id = message_id or turn.message_id
            turn.author, turn.track, turn.staff_id, turn.name = "staff", "human", by.id, by.name
            turn.authenticated_id = request.authenticated_id or turn.authenticated_id
            held.state.assignee = held.state.assignee or by.id
            self.requests.staff_wrote(context, request, self._say(context, text, attachments))
            self.committer.commit(held, engine.commit_turn(context).turn, fingerprint=fingerprint)
            return turn

    def note(self, conversation_id: str, text: str, by: Actor) -> Record:
        with self.committer.holding(self._lease(conversation_id, seize=False)) as held:
            record = Record(at=clock.now(), by=by, act="noted", text=text)
            self.committer.commit(held, None, records=[record])
            return record

    def erase(self, conversation_id: str) -> None:
        with self.committer.holding(self._lease(conversation_id, seize=False)) as held:
            if held.state.attempt:
                detail = "A write of this conversation is still being checked. Erase it once that has settled."
                raise Conflict(detail)
            for owner in {conversation_id, *held.state.customers}:
                self.store_of(owner).erase()
            self.attachments.erase(conversation_id)
            self.committer.conversations.erase(held.lease)
            if held.state.write_in_doubt:
                self.committer.sections.forget(held.state.write_in_doubt)

    def _say(self, context: TurnContext, text: str, attachments: Sequence[str]) -> str:
        """Outside the web chat, a file goes as a link. Returns it all as text."""
        state, context.turn.attachments = context.state, list(attachments)
        links = "\n".join(self.attachments.link(state.sender_id, each, SENDING_SECONDS) for each in attachments)
        if text:
            context.say(text)
        if links and (origin := state.origin):
            message = BotMessage(text=links)
            context.turn.sends.append(Send(channel=origin.channel, address=origin.address, message=message))
        return f"{text}\n{links}".strip()

    def _settle(self, context: TurnContext) -> Iterator[Act]:
        """Someone has checked the write that was in doubt, so its customer may write again."""
        state = context.state
        is_held_for_it = state.handoff and state.handoff.until is None
        if state.write_in_doubt or is_held_for_it:
            yield "settled"
        if state.handoff and is_held_for_it:
            state.handoff.until = context.now + self.committer.engine.desk.return_after
        state.write_in_doubt = None

    def _move(self, context: TurnContext, handled_by: HandledBy | None, status: Status | None) -> Iterator[Act]:
        """Yields what it changes."""
        state, desk = context.state, self.committer.engine.desk
        if handled_by == "human":
            was_with_staff = state.handoff is not None
            desk.keep(context)
            if not was_with_staff:
                yield "took_over"
        desk.adopt(context)
        if status == "open" and state.request is None:
            self.requests.open(context, "staff")
            yield "opened"
        elif status == "closed" and state.request:
            desk.hand_back(state)
            self.requests.close(context, state.request)
            yield "closed"
        elif handled_by == "bot" and state.request:
            desk.hand_back(state)
            self.requests.handed_back(state.request)
            yield "handed_back"

    def _hold_back(self, conversation_id: str, after: int | None, by: Actor) -> None:
        """Those who share a key cannot be told apart, so each counts as a colleague."""
        read = self.committer.conversations.turns
        while after is not None and (page := read(conversation_id, after, _TURNS_AT_ONCE, _BYTES_AT_ONCE)):
            for turn in (stored.turn for stored in page):
                if turn.author == "staff" and not (by.id and turn.staff_id == by.id):
                    raise Conflict(f"after: {turn.name or 'a colleague'} has written since. Read that first.")
            after = page[-1].sequence

    def _already_sent(self, conversation_id: str, message_id: str, fingerprint: str) -> Turn | None:
        stored = self.committer.conversations.answered(conversation_id, message_id)
        if stored and stored.fingerprint != fingerprint:
            raise UsedMessageId
        return stored.turn if stored else None

    def _lease(self, conversation_id: str, *, seize: bool) -> Lease:
        leases = self.committer.leases
        return leases.seize_for_staff(conversation_id) if seize else leases.acquire(conversation_id, wait=AT_ONCE.wait)
