"""When staff work, as `handoff.hours` says it: `{mon-fri: "09:00-18:00", sat: "10:00-12:00, 13:00-15:00"}`."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from xiaoer.base.text import narrow

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_TO = r"\s*[-–~]\s*"
_SHIFT = re.compile(rf"(\d\d?):([0-5]\d){_TO}(\d\d?):([0-5]\d)")
_DAY_MINUTES = 24 * 60
Shifts = Mapping[str, str | list[str]]


class Hours:
    def __init__(self, written: Shifts | None, timezone: str = "UTC") -> None:
        """With nothing written, staff are always there. Raises ValueError for what it cannot read."""
        self.zone = ZoneInfo(timezone)
        self._shifts = [
            (day, *shift) for days, times in (written or {}).items() for day in _days(days) for shift in _shifts(times)
        ]

    def next_open(self, at: float) -> float:
        """The first moment, from `at` on, at which staff are there."""
        return min((max(start, at) for start, end in self._around(at) if end > at), default=at)

    def _around(self, at: float) -> Iterator[tuple[float, float]]:
        today = datetime.combine(datetime.fromtimestamp(at, self.zone), time(), self.zone)
        for midnight in (today + timedelta(days=ahead) for ahead in range(-1, 8)):  # yesterday's shift may run on
            for day, start, end in self._shifts:
                if day == midnight.weekday():
                    opens, closes = (midnight + timedelta(minutes=minutes) for minutes in (start, end))
                    yield opens.timestamp(), closes.timestamp()


def _days(written: str) -> Iterator[int]:
    for part in narrow(written).lower().split(","):
        ends = [_day(name) for name in re.split(_TO, part.strip(), maxsplit=1)]
        yield from ((ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1))


def _day(name: str) -> int:
    for number, day in enumerate(_DAYS):
        if len(name) >= 3 and day.startswith(name):
            return number
    raise ValueError(f"{name!r} is not a day; write days such as mon-fri, sat or sat,sun")


def _shifts(written: str | list[str]) -> Iterator[tuple[int, int]]:
    """In minutes after midnight. A shift that ends before it starts ends on the next day."""
    for part in narrow(written if isinstance(written, str) else ",".join(written)).split(","):
        found = _SHIFT.fullmatch(part.strip())
        start, end = (int(found[hour]) * 60 + int(found[hour + 1]) if found else 0 for hour in (1, 3))
        if start == end or start >= _DAY_MINUTES or end > _DAY_MINUTES:
            raise ValueError(f"{part.strip()!r} is not a shift; write one such as 09:00-18:00, and leave out days off")
        yield start, end if end > start else end + _DAY_MINUTES
