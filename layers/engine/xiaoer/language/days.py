"""The calendar and the clock, in no language. Weeks start on Monday, and a day with no year is the next such day."""

import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import Literal

Minutes = frozenset[int]  # after midnight, that a time may mean: a plain 9:00 has two
Half = Literal["am", "pm", "noon", "night"]

_YEAR_FIRST = re.compile(r"(?<![a-z\d])(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?!\d)")
_YEAR_LAST = re.compile(
    r"(?<![\w/.-])(\d{1,2})(?:/(\d{1,2})(?:/(\d{4}|\d\d))?|[.-](\d{1,2})[.-](\d{4}))(?![\d/])", re.ASCII
)


def in_figures(text: str, today: date) -> Iterator[tuple[int, int, date | None]]:
    for match in _YEAR_FIRST.finditer(text):
        yield *match.span(), on(today, int(match[3]), int(match[2]), int(match[1]))
    for match in _YEAR_LAST.finditer(text):
        month, day = sorted((int(match[1]), int(match[2] or match[4])))
        year = int(match[3] or match[5] or 0)
        is_clear = month == day or day > 12  # 1/2 is January in one country and February in another
        yield *match.span(), on(today, day, month, year and year % 2000 + 2000) if is_clear else None


def on(today: date, day: int, month: int | None = None, year: int | None = None) -> date | None:
    """None if there is no such day."""
    if year and month:
        months = [(year, month)]
    elif month:
        months = [(today.year, month), (today.year + 1, month)]
    else:
        months = [(first.year, first.month) for first in (month_start(today, 0), month_start(today, 1))]
    coming = next(((y, m) for y, m in months if year or (y, m, day) >= today.timetuple()[:3]), months[-1])
    return valid(lambda: date(*coming, day))


def weekday(today: date, number: int, weeks_ahead: int | None) -> date:
    """Monday is 0. With no week named, it is the next such day, today included."""
    ahead = number - today.weekday()
    return today + timedelta(ahead % 7 if weeks_ahead is None else ahead + 7 * weeks_ahead)


def month_start(today: date, months_ahead: int) -> date:
    year, month = divmod(today.year * 12 + today.month - 1 + months_ahead, 12)
    return date(year, month + 1, 1)


def day_of_month(today: date, months_ahead: int, day: int) -> date | None:
    """Day 0 is the month's last."""
    if not day:
        return month_start(today, months_ahead + 1) - timedelta(1)
    return valid(lambda: month_start(today, months_ahead).replace(day=day))


def whole_week(today: date, weeks_ahead: int) -> tuple[date, date]:
    return weekday(today, 0, weeks_ahead), weekday(today, 6, weeks_ahead)


def whole_month(today: date, months_ahead: int) -> tuple[date, date]:
    return month_start(today, months_ahead), month_start(today, months_ahead + 1) - timedelta(1)


def shifted(day: date | None, days: int) -> date | None:
    return valid(lambda: day + timedelta(days)) if day else None


def valid(make: Callable[[], date]) -> date | None:
    try:
        return make()
    except (ValueError, OverflowError):
        return None


def clock(hour: int, minute: int, half: Half | None, *, is_24_hour: bool = False) -> Minutes:
    """`minute` is negative in "ten to five"."""
    if hour > 24 or abs(minute) > 59:
        return Minutes()
    if hour > 12 or hour == 0 or (half is None and (is_24_hour or hour == 12)) or (half == "noon" and hour >= 10):
        hours = [hour]
    elif half is None:
        hours = [hour, hour + 12]
    elif half == "night" and (hour == 12 or hour < 5):
        hours = [hour % 12]
    else:
        hours = [hour % 12 + (0 if half == "am" else 12)]
    return Minutes((each * 60 + minute) % (24 * 60) for each in hours)
