"""What the owner asks of the reports, and the rating that a customer gives."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import get_args

from xiaoer.aws.reports import Reports
from xiaoer.base import clock
from xiaoer.base.refusals import Conflict, Invalid
from xiaoer.dialogue.turns import Turn
from xiaoer.knowledge.index import Index
from xiaoer.knowledge.live_answers import SOURCE_PREFIX
from xiaoer.reports.examples import ExampleView, Unanswered, grouped
from xiaoer.reports.tally import Outcome
from xiaoer.service.committer import Committer
from xiaoer.service.progress import AT_ONCE

_USUAL_DAYS, _MOST_DAYS = 30, 366
_FIRST_YEAR, _LAST_YEAR = 2000, 2999
_SHOWN, _LOOKED_THROUGH = 20, 300  # examples, and the latest sessions of each outcome that they are sought among
_MISSES, _GROUPS, _CHECKED = 1000, 100, 20
_LATEST_TURNS = 50
Period = tuple[date, date]


@dataclass(eq=False, repr=False)
class Reporter:
    reports: Reports
    committer: Callable[[], Committer]
    index: Callable[[], Index]

    def period(self, first: date | None, last: date | None) -> Period:
        for name, day in (("from", first), ("to", last)):
            if day and not _FIRST_YEAR <= day.year <= _LAST_YEAR:
                raise Invalid.field(name, f"expected a year from {_FIRST_YEAR} to {_LAST_YEAR}")
        last = last or self.reports.day_of(clock.now())
        first = first or last - timedelta(_USUAL_DAYS - 1)
        if first > last:
            raise Invalid.field("from", f"it is after {last}, the last day")
        if (last - first).days >= _MOST_DAYS:
            raise Invalid.field("from", f"a report covers at most {_MOST_DAYS} days")
        return first, last

    def days(self, period: Period) -> dict[date, Counter[str]]:
        return self.reports.days(*period)

    def examples(self, figure: str, period: Period) -> list[ExampleView]:
        """`figure` is a count's name, or the start of several: `left:refund` has `left:refund:reason`."""
        if figure in (*get_args(Outcome), "ratings", "unanswered"):
            return [view for view, _ in self.reports.examples(figure, *period, _SHOWN)]
        if figure == "staff_replies":  # a reply may come after its session's example was written
            return self.examples("handed_over", period)
        latest = (each for kind in get_args(Outcome) for each in self.reports.examples(kind, *period, _LOOKED_THROUGH))
        found = [view for view, names in latest if any(f"{name}:".startswith(f"{figure}:") for name in names)]
        return sorted(found, key=lambda view: view.at, reverse=True)[:_SHOWN]

    def unanswered(self, period: Period) -> list[Unanswered]:
        groups = grouped(view for view, _ in self.reports.examples("unanswered", *period, _MISSES))[:_GROUPS]
        for group in groups[:_CHECKED] if self.index().has_live_answers else ():
            found = self.index().search(group.questions[0])
            if found.answered and found.passages[0].source.startswith(SOURCE_PREFIX):
                group.answer_id = found.passages[0].source.removeprefix(SOURCE_PREFIX)
        return groups

    def ratings(self, period: Period) -> list[ExampleView]:
        return [view for view, _ in self.reports.examples("ratings", *period, _MISSES)]

    def rate(self, conversation_id: str, score: int, comment: str, may_read: Callable[[Turn], bool]) -> None:
        committer = self.committer()
        with committer.holding(committer.leases.acquire(conversation_id, wait=AT_ONCE.wait)) as held:
            said = [turn for turn in committer.conversations.latest(conversation_id, _LATEST_TURNS) if turn.input]
            if not said or not may_read(said[-1]):
                raise Conflict("This customer has no session to rate.")
            self.reports.rate(held.lease, said[-1], score, comment)
