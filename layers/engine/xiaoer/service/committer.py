"""Commits what the engine decided: state, turn and outgoing replies together, and then a notification."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from xiaoer.aws.conversations import Commit, Conversations, StoredTurn, state_in
from xiaoer.aws.items import Item
from xiaoer.aws.leases import Lease, Leases
from xiaoer.aws.sections import Sections
from xiaoer.base import clock
from xiaoer.desk.records import Record
from xiaoer.dialogue.context import Progress
from xiaoer.dialogue.engine import DialogueEngine
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.tasks import OpenWrite
from xiaoer.dialogue.turns import Turn
from xiaoer.service.queue_replies import replies_of


@dataclass
class Held:
    """A conversation under its lease."""

    lease: Lease
    state: DialogueState
    rate: tuple[float, int] | None = None
    stored_write: OpenWrite | None = field(init=False)  # the open write, as the table has it

    def __post_init__(self) -> None:
        self.stored_write = self.state.open_write

    def roll_back(self) -> None:
        self.state = state_in(self.lease.conversation_id, self.lease.item)


@dataclass(eq=False, repr=False)
class Committer:
    leases: Leases
    conversations: Conversations
    sections: Sections
    engine: DialogueEngine
    notify: Callable[[str, str], None]

    @contextmanager
    def holding(self, lease: Lease) -> Iterator[Held]:
        try:
            yield Held(lease, state_in(lease.conversation_id, lease.item))
        except Exception:
            lease.release()
            raise
        lease.release()

    def commit(
        self,
        held: Held,
        turn: Turn | None,
        *,
        fingerprint: str | None = None,
        amends: StoredTurn | None = None,
        rearm: bool = False,
        records: Sequence[Record] = (),
        beside: Sequence[Item] = (),
    ) -> StoredTurn | None:
        state = held.state
        consent = state.active_task.consent if state.active_task else None
        if consent and consent.asked_at is None:
            consent.asked_at = clock.now()
        replies = replies_of(state, turn, len(amends.turn.messages) - 1 if amends else 0) if turn else []
        commit = Commit(
            state=state,
            turn=turn if turn and (turn.input or turn.messages or fingerprint) else None,
            fingerprint=fingerprint,
            amends=amends.sequence if amends else None,
            replies=replies,
            records=records,
            due_at=self._due_at(held, rearm),
            rate=held.rate,
            beside=[*beside, *self.sections.moves(state.sender_id, held.stored_write, state.open_write)],
        )
        sequence = self.conversations.commit(held.lease, commit)
        held.stored_write = state.open_write
        for channel in dict.fromkeys(reply.send.channel for reply in replies):
            self.notify(state.sender_id, channel)
        return StoredTurn(turn, sequence, fingerprint) if turn else None

    def finish_writes(self, held: Held, stored: StoredTurn, progress: Progress, *, first_try: bool) -> Turn:
        """A provisional turn has stored an attempt: this sends it, and amends the turn. That may open another."""
        while stored.turn.provisional:
            turn = self.engine.finish_write(held.state, stored.turn, progress, first_try=first_try).turn
            stored = self.commit(held, turn, fingerprint=stored.fingerprint, amends=stored) or stored
            first_try = True
        return stored.turn

    def _due_at(self, held: Held, rearm: bool) -> float | None:
        """An alarm that is set too early is left alone, which spares a plain turn the index's writes."""
        wanted, armed = self.engine.due_at(held.state), held.lease.item.get("due_at")
        return wanted if rearm or armed is None or wanted is None else min(wanted, float(armed))
