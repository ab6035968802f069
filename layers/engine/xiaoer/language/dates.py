"""Dates in English and Chinese. Weeks start on Monday, and a day with no year is the next such day."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta

_NUMBER = r"[\d〇零一二两三四五六七八九十]"
_DAYS_AHEAD = {"大前天": -3, "前天": -2, "昨天": -1, "今天": 0, "今日": 0, "明天": 1, "明日": 1, "后天": 2, "大后天": 3}
_WEEKS_AHEAD = {"上": -1, "这": 0, "本": 0, "下": 1, "下下": 2}
_CHINESE = re.compile(
    rf"(?P<named>{'|'.join(_DAYS_AHEAD)})"
    r"|(?:(?P<week>下下|下|上|这|本)个?)?(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天1-7])"
    rf"|(?P<count>{_NUMBER}{{1,3}})个?(?P<unit>天|周|星期)[之以]?后"
    rf"|(?:(?:(?P<year>{_NUMBER}{{4}})年)?(?P<month>{_NUMBER}{{1,2}})月|(?P<next_month>下个?月))?"
    rf"(?<![A-Za-z\d])(?P<day>{_NUMBER}{{1,3}})[日号](?![楼码院线])"
)
_ISO = re.compile(r"(?<![A-Za-z\d])(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?!\d)")
_SLASHED = re.compile(r"(?<![\w/])(\d{1,2})/(\d{1,2})(?:/(\d{4}))?(?![\d/])", re.ASCII)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
# parsedatetime finds a date in "I may go" and "I sat down", so it is shown only phrases that name a day.
_ENGLISH = re.compile(
    r"\b(?:(?:the )?day after tomorrow|today|tomorrow|yesterday"
    r"|(?:(?:next|this|last) )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:next|this) (?:mon|tue|wed|thu|fri|sat|sun)"
    r"|in \w+ (?:day|week)s?|\w+ (?:day|week)s? (?:ago|from now)"
    rf"|(?:{_MONTH}\.? {_DAY}|{_DAY} (?:of )?{_MONTH})(?:,? \d{{4}})?)\b",
    re.ASCII | re.IGNORECASE,
)


def find_dates(text: str, today: date) -> list[tuple[date, str]]:
    found = []
    for pattern, reader in ((_ISO, _iso), (_SLASHED, _slashed), (_CHINESE, _chinese), (_ENGLISH, _english)):
        for match in pattern.finditer(text):
            with suppress(ValueError, OverflowError, StopIteration):  # the 31st of February
                found.append((match.start(), reader(match, today), match[0]))
    return [(day, words) for _, day, words in sorted(found)]


def _iso(match: re.Match[str], today: date) -> date:
    return date(*map(int, match.groups()))


def _slashed(match: re.Match[str], today: date) -> date:
    first, second = int(match[1]), int(match[2])
    if first != second and max(first, second) <= 12:
        raise ValueError("1/2 is January in one country and February in another")
    month, day = sorted((first, second))
    return date(int(match[3]), month, day) if match[3] else next(_coming(today, month, day))


def _chinese(match: re.Match[str], today: date) -> date:
    if match["named"]:
        return today + timedelta(_DAYS_AHEAD[match["named"]])
    if match["weekday"]:
        weekday = 6 if match["weekday"] in "日天" else number_of(match["weekday"]) - 1
        ahead = weekday - today.weekday()
        return today + timedelta(ahead + 7 * _WEEKS_AHEAD[match["week"]] if match["week"] else ahead % 7)
    if match["count"]:
        return today + timedelta(number_of(match["count"]) * (1 if match["unit"] == "天" else 7))
    day = number_of(match["day"])
    if match["year"]:
        return date(number_of(match["year"]), number_of(match["month"]), day)
    if match["month"]:
        return next(_coming(today, number_of(match["month"]), day))
    next_month = (today.replace(day=1) + timedelta(32)).replace(day=1)
    return (next_month if match["next_month"] or day < today.day else today).replace(day=day)


def _english(match: re.Match[str], today: date) -> date:
    import parsedatetime

    phrase = re.sub(r"(?:the )?day after tomorrow", "in 2 days", match[0].lower()).replace(" of ", " ")
    calendar = parsedatetime.Calendar(version=parsedatetime.VERSION_CONTEXT_STYLE)
    parsed, context = calendar.parse(phrase, datetime(today.year, today.month, today.day).timetuple())
    if not context.hasDate:
        raise ValueError("no such day")
    return date(*parsed[:3])


def _coming(today: date, month: int, day: int) -> Iterator[date]:
    return (
        date(year, month, day) for year in (today.year, today.year + 1) if (year, month, day) >= today.timetuple()[:3]
    )


def number_of(numeral: str) -> int:
    if numeral.isdecimal():
        return int(numeral)
    import cn2an

    return int(cn2an.cn2an(numeral, "smart"))
