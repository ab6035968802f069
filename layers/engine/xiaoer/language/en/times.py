"""Times of day: 7pm, 18:30, half past six in the evening, noon."""

import re
from collections.abc import Iterator
from datetime import date

from xiaoer.language import days
from xiaoer.language.en.numbers import value_of
from xiaoer.language.spans import Span, without

_HOURS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_MAY_HOLD_ONE = re.compile(rf"\d|\b(?:{_HOURS}|noon|midday|midnight)\b")
_HOUR = rf"(?<![a-z\d$£€¥.])(?<!\d:)(?P<hour>\d{{1,2}}|{_HOURS})"
_MINUTES = "(?:oh )?five|ten|fifteen|(?:twenty|thirty|forty|fifty)(?:[ -]five)?"
_PART_OF_DAY = r"(?<!good )(?:morning|afternoon|evening|night)\b"
_HALF = rf"(?:ish)?,? ?(?P<half>[ap]\.? ?m\b\.?|(?:in the|at) {_PART_OF_DAY}|noon\b)"
_NO_TIME = r"(?![\d%]|[.,]\d| ?(?:people|persons?|guests?|of\b|dollars?|bucks|yuan|each|[a-z]{2,}s\b))"
_FORMS = (
    rf"\b(?:an? )?(?P<past>half|quarter|\d{{1,2}}|{_MINUTES})(?: minutes?)? "
    rf"(?P<way>past |after |(?:(?<=quarter )|(?<=minutes )|(?<=ten )|(?<=five )|(?<=twenty ))(?:to|till) |(?<=half ))"
    rf"{_HOUR}(?![a-z\d:]{{3}}|[\d:])(?:{_HALF})?",
    rf"{_HOUR}(?:[:. ]?(?P<minute>[0-5]\d)| (?P<spelled>{_MINUTES}))?(?: ?o'? ?clock)?{_HALF}",
    rf"{_HOUR}(?::(?P<minute>\d\d)(?::\d\d)?(?![\d:])(?:ish| ?hrs?\b)?| ?o'? ?clock)",
    r"(?<![\w.])(?P<hour>1[3-9]|2[0-3])(?:h(?P<minute>\d\d)|(?P<hundreds>[0-5]\d) ?h(?:ou)?rs\b|h(?:rs?)?\b)",
    rf"(?:(?<=\bat )|(?<=\bat about )|(?<=\bat around )){_HOUR}(?:[.](?P<minute>[0-5]\d)"
    rf"| (?P<spelled>{_MINUTES}))?(?:ish)?\b{_NO_TIME}",
)
_FRACTIONS = {"half": 30, "quarter": 15}


def find(text: str, today: date) -> Iterator[Span]:
    if not _MAY_HOLD_ONE.search(text):
        return
    for form in _FORMS:
        found = [Span("time", *match.span(), _minutes(match)) for match in re.finditer(form, text, re.ASCII)]
        text = without(text, found)
        yield from found
    for match in re.finditer(r"\b(?:noon|midday|(midnight))\b", text):
        yield Span("time", *match.span(), days.Minutes([0 if match[1] else 12 * 60]))


def _minutes(match: re.Match[str]) -> days.Minutes:
    parts = match.groupdict()
    minute = next(filter(None, map(parts.get, ("minute", "spelled", "past", "hundreds"))), "0")
    number = _FRACTIONS.get(minute) or value_of(minute.removeprefix("oh "))
    number *= -1 if (parts.get("way") or "").startswith("t") else 1
    half = _half(parts["half"]) if parts.get("half") else None
    return days.clock(value_of(parts["hour"]), number, half, is_24_hour=parts["hour"].startswith("0"))


def _half(words: str) -> days.Half:
    if re.match(r"a\.? ?m", words) or "morning" in words:
        return "am"
    return "noon" if words == "noon" else "night" if "night" in words else "pm"
