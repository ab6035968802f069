"""Days: 后天, 下下周的周三, 一月五号, 月底, 周六的前一天."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from xiaoer.language import days
from xiaoer.language.spans import Span, without
from xiaoer.language.zh.numbers import NUMERAL, value_of

_N = rf"[\d{NUMERAL}]"
_NAMED = {"大前": -3, "前": -2, "昨": -1, "今": 0, "明": 1, "后": 2, "大后": 3, "大大后": 4}
_WEEK = "(?:周|星期|礼拜)"
_WHICH = "下下|上上|下|上|这|本"
_AHEAD = {"上上": -2, "上": -1, "这": 0, "本": 0, "下": 1, "下下": 2}
_YEARS = {"去": -1, "今": 0, "明": 1}
_DATE = re.compile(
    r"(?:(?P<named>大大后|大后|大前|(?<![之以提目])前|昨|今|明|(?<![之以然最])后)(?:天|儿个?|(?<=[今明昨后])(?:日|[早晚]上?))"
    rf"|(?:(?<![一马晚早])(?P<week>{_WHICH})个?(?:{_WEEK}的?)?)?{_WEEK}(?P<weekday>[一二三四五六日天1-7])(?!(?<=一)[下共起直])"
    rf"|过(?P<soon>{_N}{{1,3}})天|(?P<count>{_N}{{1,3}})个?(?P<unit>天|{_WEEK})[之以]?(?P<way>[后前])"
    rf"|(?:(?P<end_of>{_WHICH})个?)?月(?:底|末|最后一天)"
    rf"|(?:(?:(?P<year>{_N}{{4}}|[去今明])年 ?)?(?P<month>{_N}{{1,2}}) ?月份? ?|(?P<which>{_WHICH})个?月的?)?"
    rf"(?<![a-z\d])(?P<day>{_N}{{1,3}})(?: ?[日号](?![楼码院线门桌房])|(?(month)(?![\d点个件])|(?!))))"
    rf"(?:的?(?P<shift>[前后])(?P<by>{_N})天|的(?P<next>第二天))?"
)
_PERIOD = re.compile(rf"(?P<which>上上|上|这|本)个?(?:(?P<week>{_WEEK})|月)|前[两几些]天")


def find(text: str, today: date) -> Iterator[Span]:
    found = []
    for match in _DATE.finditer(text):
        try:
            day = _shifted(match, _day(match, today))
        except ValueError:  # 十十号
            day = None
        floats = (match["weekday"] and not match["week"]) or (match["day"] and not (match["month"] or match["which"]))
        found.append(Span("date", *match.span(), day, "floating" if floats else ""))
    yield from found
    for match in _PERIOD.finditer(without(text, found)):
        whole = days.whole_week if match["week"] else days.whole_month
        period = (
            whole(today, _AHEAD[match["which"]]) if match["which"] else (today - timedelta(6), today - timedelta(1))
        )
        yield Span("period", *match.span(), period)


def _day(match: re.Match[str], today: date) -> date | None:
    if match["named"]:
        return today + timedelta(_NAMED[match["named"]])
    if match["weekday"]:
        number = 6 if match["weekday"] in "日天" else value_of(match["weekday"]) - 1
        return days.weekday(today, number, _AHEAD.get(match["week"]))
    if match["soon"]:
        return None if match["soon"] == "两" else days.shifted(today, value_of(match["soon"]))  # 过两天 is "some time"
    if match["count"]:
        length = value_of(match["count"]) * (1 if match["unit"] == "天" else 7)
        return days.shifted(today, length if match["way"] == "后" else -length)
    if not match["day"]:
        return days.day_of_month(today, _AHEAD.get(match["end_of"], 0), 0)
    if match["which"]:
        return days.day_of_month(today, _AHEAD[match["which"]], value_of(match["day"]))
    year = today.year + _YEARS[match["year"]] if match["year"] in _YEARS else value_of(match["year"] or "0")
    return days.on(today, value_of(match["day"]), value_of(match["month"] or "0"), year)


def _shifted(match: re.Match[str], day: date | None) -> date | None:
    if match["shift"]:
        return days.shifted(day, value_of(match["by"]) * (1 if match["shift"] == "后" else -1))
    return days.shifted(day, 1) if match["next"] else day
