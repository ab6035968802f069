"""A conversation's state and transcript, as items."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from xiaoer.aws.due import due_to_close
from xiaoer.aws.items import loaded, stored
from xiaoer.aws.leases import Lease, LeaseLost
from xiaoer.aws.lists import Relisting
from xiaoer.aws.outbox import Outbox, Reply
from xiaoer.aws.reports import Reports
from xiaoer.aws.table import Item, Table, conversation_key, due
from xiaoer.base import clock
from xiaoer.base.logs import BotFault
from xiaoer.desk.listing import Row
from xiaoer.desk.records import Record
from xiaoer.dialogue.limits import MAX_ITEM_BYTES, MAX_REPLIES
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.turns import Turn

REMEMBER_MESSAGES_FOR = 8 * 86400  # WhatsApp redelivers for seven days
_MAX_WRITES = 100  # of a transaction


@dataclass(frozen=True)
class StoredTurn:
    turn: Turn
    sequence: int
    fingerprint: str | None = None  # of the message that it answered


@dataclass(frozen=True)
class Commit:
    state: DialogueState
    turn: Turn | None = None
    fingerprint: str | None = None
    amends: int | None = None  # the sequence of the provisional turn that this one replaces
    replies: Sequence[Reply] = ()
    records: Sequence[Record] = ()
    due_at: float | None = None
    rate: tuple[float, int] | None = None
    beside: Sequence[Item] = ()  # other writes, which go through with it or fail it


def state_in(conversation_id: str, item: Item) -> DialogueState:
    return loaded(DialogueState, item, sender_id=conversation_id, handled_by=item.get("handled_by", "bot"))


@dataclass(eq=False, repr=False)
class Conversations:
    table: Table
    keep_for: float
    reports: Reports

    def commit(self, lease: Lease, commit: Commit) -> int:
        """Returns the turn's sequence. The lease is kept after a provisional turn, and released after any other."""
        state, now = commit.state, clock.now()
        # Never below the time, so that a cursor stays good after a conversation is erased and begun again.
        sequence = max(lease.item.get("sequence", 0) + 1, int(now * 1000))
        if len(commit.replies) > MAX_REPLIES:
            raise BotFault(f"one turn sent over {MAX_REPLIES} replies")
        waiting_since = state.handoff.since if state.handoff else now
        alarm = due if state.attempt or state.handoff or state.cases else due_to_close
        changes = {
            **_bounded(stored(state, exclude={"sender_id", "handled_by"}), "state"),
            "sequence": sequence,
            "expires": self._expiry(lease, commit, now),
            "handled_by": "human" if state.handled_by == "human" else None,
            "waiting_since": waiting_since if state.handled_by == "human" else None,
            **(alarm(state.sender_id, commit.due_at) if commit.due_at else {"due_shard": None, "due_at": None}),
            **({"rate_since": commit.rate[0], "rate_count": commit.rate[1]} if commit.rate else {}),
        }
        puts = [*self._history(commit, sequence, now), *Outbox.items_for(commit.replies, sequence)]
        deletes = [_turn_key(state.sender_id, commit.amends)] if commit.amends else []
        reporting = self.reports.for_commit(lease.item, state, commit.turn, amends=commit.amends is not None)
        changes, puts, beside = changes | reporting.changes, puts + reporting.puts, [*commit.beside, *reporting.adds]
        lists = Relisting.of(lease.item, state, commit.turn, now, int(now + self.keep_for))
        if (
            len([*puts, *deletes, *lists.puts, *lists.deletes, *beside]) < _MAX_WRITES
        ):  # else the next commit catches up
            changes["listed"], puts, deletes = lists.listed, [*puts, *lists.puts], [*deletes, *lists.deletes]
        lease.commit(changes, puts, deletes, keep=bool(commit.turn and commit.turn.provisional), beside=beside)
        state.closed_sessions = []
        return int(sequence)

    def state(self, conversation_id: str) -> DialogueState | None:
        item = self.table.get(conversation_key(conversation_id))
        return state_in(conversation_id, item) if item and "data" in item else None

    def row(self, conversation_id: str) -> Row | None:
        item = self.table.get(conversation_key(conversation_id))
        if not item or "data" not in item:
            return None
        return Row.of(state_in(conversation_id, item), item["sequence"] / 1000, Relisting.words_in(item))

    def answered(self, conversation_id: str, message_id: str) -> StoredTurn | None:
        seen = self.table.get(conversation_key(conversation_id, f"MESSAGE#{message_id}"))
        item = self.table.get(_turn_key(conversation_id, seen["sequence"])) if seen else None
        if not (seen and item):
            return None
        (turn,) = self._attributed(conversation_id, [_turn_in(item)])
        return StoredTurn(turn, seen["sequence"], seen["fingerprint"])

    def turns(self, conversation_id: str, after: int, limit: int, max_bytes: int) -> list[StoredTurn]:
        page = []
        for item in self._turn_items(conversation_id, after + 1, limit, forwards=True):
            page.append(StoredTurn(_turn_in(item), int(item["sk"].removeprefix("TURN#"))))
            max_bytes -= len(item["data"].encode())
            if max_bytes <= 0:
                break
        self._attributed(conversation_id, [entry.turn for entry in page])
        return page

    def latest(self, sender_id: str, limit: int) -> list[Turn]:
        items = self._turn_items(sender_id, 0, limit, forwards=False)
        return self._attributed(sender_id, [_turn_in(item) for item in items][::-1])

    def records(self, conversation_id: str, limit: int) -> list[Record]:
        """The latest, oldest first."""
        prefix = conversation_key(conversation_id, "RECORD#")
        items = self.table.query("pk = :pk AND begins_with(sk, :sk)", prefix, Limit=limit, ScanIndexForward=False)
        return [loaded(Record, item) for item in islice(items, limit)][::-1]

    def waiting_for_staff(self, after: float, limit: int) -> list[tuple[str, float]]:
        """Longest wait first."""
        values = {"human": "human", "after": after}
        items = self.table.query(
            "handled_by = :human AND waiting_since > :after", values, IndexName="waiting", Limit=limit
        )
        return [(item["pk"].removeprefix("C#"), item["waiting_since"]) for item in islice(items, limit)]

    def erase(self, lease: Lease) -> None:
        """The state goes last, so an erase that stops halfway can be run again."""
        self.table.erase(conversation_key(lease.conversation_id)["pk"], but="STATE")
        if not lease.delete():
            raise LeaseLost

    def _attributed(self, conversation_id: str, turns: list[Turn]) -> list[Turn]:
        """Who a guest was shows only later, so it is read from the state."""
        by_guests = [turn for turn in turns if turn.authenticated_id is None]
        if by_guests and (state := self.state(conversation_id)):
            for turn in by_guests:
                turn.may_be_of = state.customers
        return turns

    def _expiry(self, lease: Lease, commit: Commit, now: float) -> int | None:
        """Anyone can make guests, so a guest's state goes with its last turn."""
        if commit.state.must_be_kept:
            return None
        earlier = None if commit.turn else lease.item.get("expires")
        return int(earlier or now + self.keep_for)

    def _history(self, commit: Commit, sequence: int, now: float) -> Iterator[Item]:
        conversation_id, expires = commit.state.sender_id, int(now + self.keep_for)
        if commit.turn:
            data = _bounded(stored(commit.turn), "turn")
            yield {**_turn_key(conversation_id, sequence), **data, "expires": expires}
        if commit.turn and commit.fingerprint:
            key = conversation_key(conversation_id, f"MESSAGE#{commit.turn.message_id}")
            until = int(now + REMEMBER_MESSAGES_FOR)
            yield {**key, "sequence": sequence, "fingerprint": commit.fingerprint, "expires": until}
        for place, record in enumerate(commit.records):
            key = conversation_key(conversation_id, f"RECORD#{sequence:015d}-{place}")
            yield {**key, **stored(record), "expires": expires}
        for session in commit.state.closed_sessions:
            key = conversation_key(conversation_id, f"SESSION#{session.id}")
            yield {**key, **stored(session), "expires": expires}

    def _turn_items(self, conversation_id: str, first: int, limit: int, *, forwards: bool) -> Iterator[Item]:
        start = _turn_key(conversation_id, first)
        values = {"pk": start["pk"], "first": start["sk"], "last": "TURN#~"}
        condition = "pk = :pk AND sk BETWEEN :first AND :last"
        return islice(self.table.query(condition, values, Limit=limit, ScanIndexForward=forwards), limit)


def _turn_key(conversation_id: str, sequence: int) -> Item:
    return conversation_key(conversation_id, f"TURN#{sequence:015d}")


def _turn_in(item: Item) -> Turn:
    return loaded(Turn, item)


def _bounded(item: Item, what: str) -> Item:
    if len(item["data"].encode()) > MAX_ITEM_BYTES:
        raise BotFault(f"the {what} is over {MAX_ITEM_BYTES} bytes; have the bot's actions return less")
    return item
