"""Days: Jan 5, the 26th, Thursday next week, the day after next Monday, in 3 days."""

import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta

from xiaoer.language import days
from xiaoer.language.en.numbers import SMALL, value_of
from xiaoer.language.spans import Span, without

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_WEEKDAYS = "mon tue wed thu fri sat sun".split()  # noqa: SIM905
_ORDINALS = (  # noqa: SIM905
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth twentieth"
).split()
_NAMED = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "this": 0}  # the rest are tomorrow
_AHEAD = {"last": -1, "this": 0, "next": 1}
_MAY_HOLD_ONE = re.compile(
    rf"day|night|tom|tmr|week|month|\d(?:st|nd|rd|th)|\bthis [mae]|\bon the |\b(?:{'|'.join(_MONTHS + _WEEKDAYS)})"
)

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_SPELLED = rf"(?:twenty[ -]|thirty[ -])?(?:{'|'.join(_ORDINALS)})|thirtieth"
_DAY = rf"(?P<day>\d{{1,2}}(?:st|nd|rd|th)?|{_SPELLED})\b(?![:.]\d| ?[ap]\.?m\b| (?:people|persons?|guests?))"
_YEAR = r"(?:(?:,? |,)(?:of )?(?P<year>(?:19|20)\d\d\b|this year|next year))?"
_LONG_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_WEEKDAY = rf"(?:{_LONG_WEEKDAY}|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)\b"
_BEFORE_A_DATE = rf"\b(?:{_WEEKDAY}\.?,? )?(?:the )?"
_NO_DATE = (
    r"(?! (?:one|item|order|option|floor|time|street|st|ave|avenue|birthday|anniversary|attempt|try|class|party)\b)"
)
_COUNT = rf"(?P<count>{SMALL}|an?|a couple(?: of)?)"
_SHIFT = re.compile(rf"\b(?:the|{_COUNT}) (?P<unit>day|week)s? (?P<way>after|before|from|on) (?:the )?$")
_RANGE_END = re.compile(
    r" ?(?:-|–|to|until|till|through|thru) ?(?:the )?(?P<day>\d{1,2})\b(?![:.]\d| ?[ap]\.?m| [a-z]*s\b| people)"
)

Read = Callable[[re.Match[str], date], date | None]


def find(text: str, today: date) -> Iterator[Span]:
    if not _MAY_HOLD_ONE.search(text):
        return
    for form, read, unit in _FORMS:
        found = [
            _with_its_shift(text, Span("date", *match.span(), _safely(read, match, today), _floats(match, unit)))
            for match in re.finditer(form, text, re.ASCII)
        ]
        text = without(text, found)
        yield from found
        for span in found if read is _calendar_day else ():
            if (end := _RANGE_END.match(text, span.end)) and not re.match(rf" {_MONTH}", text[end.end() :]):
                yield (last := Span("date", *end.span("day"), days.on(today, int(end["day"])), "floating"))
                text = without(text, [last])
    for match in re.finditer(r"\b(last|this) (week|month)\b|\bthe other day\b|\ba few days ago\b", text):
        whole = days.whole_week if match[2] == "week" else days.whole_month
        period = whole(today, _AHEAD[match[1]]) if match[1] else (today - timedelta(6), today - timedelta(1))
        yield Span("period", *match.span(), period)


def _safely(read: Read, match: re.Match[str], today: date) -> date | None:
    try:
        return read(match, today)
    except ValueError:  # "in twenty twenty days"
        return None


def _floats(match: re.Match[str], unit: str) -> str:
    return "" if any(match.groupdict().get(name) for name in ("which", "week", "early")) else unit


def _with_its_shift(text: str, span: Span) -> Span:
    shift = _SHIFT.search(text, max(span.start - 40, 0), span.start)
    if shift is None or (shift["way"] in ("from", "on") and not shift["count"]) or shift[0].endswith("days on "):
        return span
    if shift["way"] == "from" and shift["unit"] == "day" and not text.startswith("to", span.start):
        return span  # "3 days from Friday" is more often a stay
    return Span("date", shift.start(), span.end, _safely(lambda m, _: _moved(m, span.value), shift, span.value))


def _moved(match: re.Match[str], day: date | None) -> date | None:
    count = match["count"] or "a"
    number = 2 if "couple" in count else 1 if count in ("a", "an") else value_of(count)
    length = {"day": 1, "week": 7, "fortnight": 14}[match["unit"]]
    return days.shifted(day, number * length * (-1 if match.groupdict().get("way") in ("before", "ago") else 1))


def _day_number(words: str) -> int:
    if words[0].isdigit():
        return int(words.rstrip("stndrh"))
    tens = 30 if words.startswith("thirt") and "teen" not in words else 20 if words.startswith("twenty") else 0
    last = re.split("[ -]", words)[-1]
    return tens + (_ORDINALS.index(last) + 1 if last in _ORDINALS else 0)


def _calendar_day(match: re.Match[str], today: date) -> date | None:
    year = match["year"] or "0"
    number = int(year) if year.isdecimal() else today.year + _AHEAD[year[:4]]
    return days.on(today, _day_number(match["day"]), _MONTHS.index(match["month"][:3]) + 1, number)


def _day_of_a_month(match: re.Match[str], today: date) -> date | None:
    day = _day_number(match["day"]) if match["day"] else 0
    return days.day_of_month(today, _AHEAD.get(match["which"], 0), day)


def _weekday(match: re.Match[str], today: date) -> date:
    number, which = _WEEKDAYS.index(match["weekday"][:3]), match["week"] or match["early"] or match["which"]
    if which and "after next" in which:
        return days.weekday(today, number, 2)
    if match["which"] == "last":
        return days.weekday(today - timedelta(7), number, None)
    is_coming = not which or (match["which"] or "").startswith(("this", "coming"))
    return days.weekday(today, number, None if is_coming else _AHEAD[which[:4]])


_WEEK = "(?:this|next|last) week|(?:the week )?after next"
_FORMS: list[tuple[str, Read, str]] = [
    (
        rf"{_BEFORE_A_DATE}(?<![\d:.]){_DAY} (?:of )?{_MONTH}(?! ?\d{{1,2}}(?:st|nd|rd|th)\b)(?! be\b){_YEAR}",
        _calendar_day,
        "",
    ),
    (rf"{_BEFORE_A_DATE}{_MONTH} ?(?:the )?{_DAY}{_YEAR}", _calendar_day, ""),
    (rf"\b(?:the )?(?:{_DAY}|end|last day) (?:of )?(?P<which>this|next|the) month\b", _day_of_a_month, ""),
    (
        rf"{_BEFORE_A_DATE}(?P<day>\d{{1,2}}(?:st|nd|rd|th)|(?<=on the )(?:{_SPELLED})(?=\W*$| at "
        rf"| please))\b{_NO_DATE}",
        lambda match, today: days.on(today, _day_number(match["day"])),
        "floating",
    ),
    (
        rf"\b(?:(?P<early>(?:this|next|last) week|the week after next),? (?:on )?|(?P<which>this coming|coming|this"
        rf"|next|last) )?"
        rf"(?P<weekday>{_LONG_WEEKDAY}\b|(?:(?<=this )|(?<=next )|(?<=on )|^){_WEEKDAY}|(?:tues|thurs?|fri|weds?)\b)"
        rf"(?:,? (?:of )?(?P<week>{_WEEK}))?",
        _weekday,
        "floating",
    ),
    (rf"\bin {_COUNT} (?P<unit>day|week|fortnight)s?\b(?! from| after)(?:'? time)?", _moved, ""),
    (rf"\b(?:in )?{_COUNT} (?P<unit>day|week)s? (?P<way>ago|from now|later)\b", _moved, ""),
    (r"\b(?:the )?day after tomm?orr?ow\b", lambda match, today: today + timedelta(2), ""),
    (
        r"\b(?:(yesterday|last night|today|tonight)|(this) (?:morning|afternoon|evening)|tomm?orr?ow|tmrw?|tomoz)\b",
        lambda match, today: today + timedelta(_NAMED.get(match[1] or match[2], 1)),
        "",
    ),
]
