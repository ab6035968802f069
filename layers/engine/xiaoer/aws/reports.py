"""
The reports' counters and examples. A day's counts are spread over 16 items in 4 partitions, so sessions that close
together seldom meet. An example is an item of its conversation, found through the index `lists`.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from xiaoer.aws.items import loaded, stored
from xiaoer.aws.leases import Lease
from xiaoer.aws.table import Item, Table, conversation_key, listed
from xiaoer.base import clock
from xiaoer.base.ids import digest
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.turns import Turn
from xiaoer.reports.examples import Example, ExampleView, miss_in
from xiaoer.reports.tally import CONSOLE_PREFIX, Tally, counted

_PARTITIONS, _ITEMS = 4, 4
_COUNT = "n:"  # before the name of each attribute that is one


@dataclass
class Reporting:
    """What one commit writes for the reports. For most turns that is only the tally, in the state's own item."""

    changes: Item = field(default_factory=dict)
    puts: list[Item] = field(default_factory=list)
    adds: list[Item] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class Reports:
    table: Table
    timezone: str
    keep_for: float

    def for_commit(self, before: Item, state: DialogueState, turn: Turn | None, *, amends: bool) -> Reporting:
        owner = state.sender_id
        if owner.startswith(CONSOLE_PREFIX):
            return Reporting()
        today = self.day_of(state.session.started_at if state.session else clock.now())
        counting = counted(_tally_in(before), state, turn, today.isoformat(), amends=amends)
        state.invites_rating = counting.invites_rating
        writes = Reporting(_kept(counting.tally), adds=self._adding(owner, counting.day, counting.added))
        if closed := counting.closed:
            example = Example(at=closed.began, figures=list(closed.counts))
            writes.puts.append(self._example(owner, closed.outcome, closed.session, example))
        if turn and not amends and (miss := miss_in(turn)):
            writes.puts.append(self._example(owner, "unanswered", turn.message_id, miss))
        return writes

    def rate(self, lease: Lease, latest: Turn, score: int, comment: str) -> None:
        """It takes the place of the session's earlier rating, if there is one."""
        owner, day = lease.conversation_id, self.day_of(latest.at).isoformat()
        if owner.startswith(CONSOLE_PREFIX):
            return
        tally = _tally_in(lease.item) or Tally(
            session=str(latest.session_id), day=day, began=int(latest.at), closed=True
        )
        added = {"ratings": int(not tally.score), "rating_points": score - tally.score}
        tally.score = score
        example = self._example(owner, "ratings", tally.session, Example(at=tally.began, text=comment, score=score))
        lease.commit(_kept(tally), [example], [], beside=self._adding(owner, tally.day, added))

    def days(self, first: date, last: date) -> dict[date, Counter[str]]:
        days = {first + timedelta(number): Counter[str]() for number in range((last - first).days + 1)}
        for partition in range(_PARTITIONS):
            values = {"pk": f"REPORT#{partition}", "first": first.isoformat(), "last": f"{last.isoformat()}~"}
            for item in self.table.query("pk = :pk AND sk BETWEEN :first AND :last", values):
                counts = {name.removeprefix(_COUNT): n for name, n in item.items() if name.startswith(_COUNT)}
                days[date.fromisoformat(item["sk"][:10])].update(counts)
        return days

    def examples(self, kind: str, first: date, last: date, limit: int) -> list[tuple[ExampleView, list[str]]]:
        """The latest, each with the counts that it is an example of."""
        start, end = (self._midnight(day) * 1_000_000 for day in (first, last + timedelta(1)))
        condition = "listed_in = :list AND listed_at BETWEEN :start AND :end"
        values = {"list": f"report:{kind}", "start": start, "end": end - 1}
        items = self.table.query(condition, values, IndexName="lists", Limit=limit, ScanIndexForward=False)
        found = ((item["pk"].removeprefix("C#"), loaded(Example, item)) for item in islice(items, limit))
        return [(ExampleView.of(owner, example), example.figures) for owner, example in found]

    def day_of(self, at: float) -> date:
        return datetime.fromtimestamp(at, ZoneInfo(self.timezone)).date()

    def _midnight(self, day: date) -> int:
        return int(datetime(day.year, day.month, day.day, tzinfo=ZoneInfo(self.timezone)).timestamp())

    def _adding(self, owner: str, day: str, counts: Mapping[str, int]) -> list[Item]:
        partition, item = divmod(int(digest(owner, 4), 16) % (_PARTITIONS * _ITEMS), _ITEMS)
        amounts = {_COUNT + name: amount for name, amount in counts.items() if amount}
        return [self.table.add({"pk": f"REPORT#{partition}", "sk": f"{day}#{item}"}, amounts)] if amounts else []

    def _example(self, owner: str, kind: str, name: str, example: Example) -> Item:
        key, expires = conversation_key(owner, f"EXAMPLE#{kind}#{name}"), int(example.at + self.keep_for)
        return {**key, **stored(example), **listed(f"report:{kind}", example.at, owner), "expires": expires}


def _tally_in(state_item: Item) -> Tally | None:
    return Tally.model_validate_json(state_item["tally"]) if "tally" in state_item else None


def _kept(tally: Tally | None) -> Item:
    return {"tally": tally.model_dump_json(exclude_defaults=True)} if tally else {}
