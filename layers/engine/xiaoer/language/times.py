"""Times of day in English and Chinese. Each is the set of minutes after midnight that it may mean: 9:00 has two."""

import re
from contextlib import suppress

from xiaoer.base.text import fold
from xiaoer.language.dates import number_of

Time = frozenset[int]

_HOURS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_HOUR = rf"(?<![a-z\d:.])(?P<hour>\d{{1,2}}|{'|'.join(_HOURS)})"
_HALF_DAY = r"(?: ?(?P<half>[ap]\.?m\b\.?|in the (?:morning|afternoon|evening)|at night|tonight))"
_NUMERAL = r"[\d零一二两三四五六七八九十]"
_CHINESE_HALF_DAY = r"(?:(?P<half>凌晨|[今明]早|早上|早晨|上午|中午|下午|傍晚|晚上|[今明]晚) ?)"
_MORNING = re.compile("^a\\.?m|morning|凌晨|早|上午")
_FRACTIONS = {"half past": 30, "quarter past": 15, "quarter to": -15, "半": 30, "一刻": 15, "三刻": 45}
# Longer forms come first, and take their words away from the others.
_FORMS = [
    re.compile(form)
    for form in (
        rf"(?P<minute>half past|quarter past|quarter to) {_HOUR}(?![a-z\d:]){_HALF_DAY}?",
        rf"{_CHINESE_HALF_DAY}{_HOUR}:(?P<minute>\d\d)",
        rf"{_HOUR}(?:[:.](?P<minute>\d\d)| ?o'?clock)?{_HALF_DAY}",
        rf"{_HOUR}(?::(?P<minute>\d\d)(?::00)?(?![\d:])| ?o'?clock)",
        # 早一点 is "a little earlier".
        rf"{_CHINESE_HALF_DAY}?(?(half)|(?!(?<=.)一点(?![钟半])))(?<!{_NUMERAL})(?P<hour>{_NUMERAL}{{1,3}})点"
        rf"(?P<minute>半|一刻|三刻|{_NUMERAL}{{1,3}})?[分钟整]?",
        rf"^(?:at )?{_HOUR}$",
    )
]
_NOT_THEN = re.compile(
    r"(?:\b(?:not|no|except|but|before|after|until|than|past|(?:\d+|five|ten|twenty|minutes) to)(?: at)?"
    r"|不要|不是|除了|别|差.{1,4}) ?$"
)
_NOR_THEN = re.compile(r" ?(?:[以之]?[前后]|不|没|差|(?:is|does|wo)(?:n'?t| not))")
_BETWEEN_ENDS = re.compile(r" ?(?:[-–—~至到]|\bto\b) ?")


def times_in(text: str) -> list[Time]:
    """One that is turned down, or is only a bound as in "after 2pm", is there but means no minute."""
    text, found = fold(text), []
    for form in _FORMS:
        for match in form.finditer(text):
            not_then = _NOT_THEN.search(text[: match.start()]) or _NOR_THEN.match(text, match.end())
            found.append(Time() if not_then else _minutes(match))
        text = form.sub("…", text)
    return found


def time_of(label: str) -> int | None:
    """Of a label that is a time and nothing else, or the start of a span. A plain 9:00 is in the morning."""
    ends = [
        next(filter(None, (form.fullmatch(end) for form in _FORMS[:-1])), None)
        for end in _BETWEEN_ENDS.split(fold(label))
    ]
    return min(_minutes(ends[0]), default=None) if ends[0] and len(ends) <= 2 and all(ends) else None


def _minutes(match: re.Match[str]) -> Time:
    written, fraction, half = match["hour"], match.groupdict().get("minute") or "0", match.groupdict().get("half")
    with suppress(ValueError):  # 十十点
        hour = _HOURS.index(written) + 1 if written in _HOURS else number_of(written)
        minute = _FRACTIONS.get(fraction) or number_of(fraction)
        if hour < 24 and minute < 60:
            return Time((each * 60 + minute) % (24 * 60) for each in _hours(hour, half, padded=written[0] == "0"))
    return Time()


def _hours(hour: int, half: str | None, *, padded: bool) -> list[int]:
    if hour > 12 or (not half and (padded or hour == 12)) or (half == "中午" and hour >= 10):
        return [hour]
    if not half:
        return [hour, hour + 12]
    if hour == 12 and re.search("night|晚", half):
        return [0]
    return [hour % 12 + (0 if _MORNING.search(half) else 12)]
