"""Times of day: 下午三点半, 晚上8点, 差十分五点, 上午10:15."""

import re
from collections.abc import Iterator
from datetime import date

from xiaoer.language import days
from xiaoer.language.spans import Span
from xiaoer.language.zh.numbers import NUMERAL, value_of

_N = rf"[\d{NUMERAL}]"
_HALVES: dict[str, days.Half] = {
    **dict.fromkeys(("凌晨", "清晨", "早上", "早晨", "上午", "一早", "早"), "am"),
    "中午": "noon",
    **dict.fromkeys(("下午", "午后", "傍晚"), "pm"),
    **dict.fromkeys(("晚上", "夜里", "半夜", "晚间", "晚"), "night"),
}
_SHORT_OF = rf"差(?:一刻|{_N}{{1,3}}分钟?)"
_TIME = re.compile(
    rf"(?:(?P<half>{'|'.join(_HALVES)})的? ?)?(?P<before>{_SHORT_OF})?(?<!{_N})(?P<hour>{_N}{{1,3}})"
    rf"(?:(?(half):(?P<figures>\d\d)|(?!))| ?[点时](?:钟|整)?"
    rf"(?:过?(?P<minute>半|一刻|三刻|{_N}{{1,3}}(?=分)|{_N}{{2,3}}|十)(?![个位人件])分?|(?P<after>{_SHORT_OF})|(?!{_N}(?!{_N}*[个位人件]))))"
    r"(?P<vague>多)?"
)
_FRACTIONS = {"半": 30, "一刻": 15, "三刻": 45}


def find(text: str, today: date) -> Iterator[Span]:
    for match in _TIME.finditer(text):
        # 晚一点 is "a little later", and 有一点 "a little".
        is_a_little = (re.fullmatch("[早晚]?一点", match[0]) and match[0] != text.strip("吧啊。.! ")) or match[0] in (
            "早一点",
            "晚一点",
        )
        if not is_a_little:
            yield Span("time", *match.span(), _minutes(match))


def _minutes(match: re.Match[str]) -> days.Minutes:
    short = match["before"] or match["after"]
    minute = (short or match["minute"] or match["figures"] or "0").strip("差分钟")
    try:
        number = _FRACTIONS.get(minute) or value_of(minute.lstrip("零") or "0")
        hour = value_of(match["hour"])
    except ValueError:
        return days.Minutes()
    is_rough = match["vague"] or re.fullmatch("[一二两三四五六七八九]{2}", match["hour"])
    return days.Minutes() if is_rough else days.clock(hour, -number if short else number, _HALVES.get(match["half"]))
