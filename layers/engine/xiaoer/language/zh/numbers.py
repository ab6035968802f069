"""Counts and amounts: 两件, 俩, 一打, 1.5万, 3w, 九十九块九."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from xiaoer.language.spans import Span

NUMERAL = "零〇一二两三四五六七八九十"
_ALL = NUMERAL + "百千万"
_UNITS = {
    "people": "个?人|位|名|口人|个?大人|个?小孩|个?孩子",
    "money": "块钱?|元|大洋|人民币",
    "duration": "天|晚|周|个?星期|个月|年|个?小时|分钟",
    "measure": "码|号|寸|斤|克|公斤|毫升|厘米|折|岁|楼|层|次|遍|星",
    "": "[件个只双条套台本瓶盒包箱张份支把袋罐杯部根片副间桌组]",
}
_UNIT = "|".join(_UNITS.values())
_NUMBER = re.compile(
    rf"(?<![第周期拜\d.a-z{_ALL}几])(?P<about>[几数]|好几)?"
    rf"(?P<number>\d{{1,9}}(?:\.\d+)?(?:[百千万][\d{_ALL}]{{0,8}}|w(?![a-z]))"
    rf"|[{_ALL}]{{1,16}}(?:点[{NUMERAL}]+万?)?|[俩仨]|半(?=打)"
    rf"|\d{{1,9}}(?:\.\d+)?(?= ?(?:[多来几打]|{_UNIT}|[-~到至或]\d)))"
    rf"(?P<range>[多来几]|(?:[-~到至]|或者?)[\d{_ALL}]+)?(?P<dozen>打(?![电开包折算印扰]))?"
    rf" ?(?P<unit>{_UNIT})?(?:(?<=块)(?P<tenths>[\d一二两三四"
    rf"五六七八九])(?:[毛角](?P<cents>[\d一二三四五六七八九])?)?(?!{_UNIT}))?"
)
_DIGITS = str.maketrans("零〇幺一二三四五六七八九", "001123456789")
_ROUGHLY = re.compile("[一二两三四五六七八九]{2}")  # 两三个
_NO_COUNT = re.compile("[另这那哪每上下前后同唯]$")
_BARE_BEFORE = re.compile(r"(?:^|[\W\x00要来买就是充成为到共算概约拿订给])$")
_BARE_AFTER = re.compile(r"$|[\W\x00吧啊呀哈的了就左以]")


def value_of(numeral: str) -> int:
    """Raises ValueError for characters that are no number, such as 十十."""
    return int(_amount(numeral))


def find(text: str, today: date) -> Iterator[Span]:
    for match in _NUMBER.finditer(text):
        number, unit = match["number"], match["unit"] or ""
        before = text[max(match.start() - 1, 0) : match.start()]
        is_bare = _BARE_AFTER.match(text, match.end()) and (len(number) > 1 or _BARE_BEFORE.search(before))
        is_sure = unit or match["dozen"] or number[0].isdigit() or number in "俩仨"
        if (
            (is_sure or is_bare)
            and not (number == "一" and _NO_COUNT.search(before))
            and number not in ("千万", "万一")
        ):
            kind = next((name for name, words in _UNITS.items() if name and re.fullmatch(words, unit)), unit)
            yield Span("number", *match.span(), _value(match), kind)


def spoken_digits(text: str, today: date) -> Iterator[Span]:
    """A phone number as it is read aloud: 幺三八…"""
    for match in re.finditer(r"(?:[\d零〇幺一二三四五六七八九] ?){6,19}[\d零〇幺一二三四五六七八九]", text):
        if not match[0].isascii():
            yield Span("digits", *match.span(), match[0].translate(_DIGITS))


def _value(match: re.Match[str]) -> Decimal | None:
    if match["about"] or match["range"] or _ROUGHLY.search(match["number"]):
        return None
    try:
        amount = _amount(match["number"]) * (12 if match["dozen"] else 1)
        for name, worth in (("tenths", "0.1"), ("cents", "0.01")):
            amount += _amount(match[name]) * Decimal(worth) if match[name] else 0
    except ValueError:
        return None
    return (
        Decimal(int(amount))
        if (amount == int(amount) and "." not in match["number"].rstrip("w万千百"))
        or (amount == int(amount) and not match["number"][-1].isdigit())
        else amount
    )


def _amount(numeral: str) -> Decimal:
    if figures := re.fullmatch(r"([\d.]+)([w万千百])?", numeral):
        return Decimal(figures[1]) * {"w": 10000, "万": 10000, "千": 1000, "百": 100, None: 1}[figures[2]]
    if numeral in ("俩", "仨", "半"):
        return Decimal({"俩": "2", "仨": "3", "半": "0.5"}[numeral])
    if "点" in numeral and numeral.endswith("万"):
        return _amount(numeral[:-1]) * 10000
    import cn2an

    if short := re.fullmatch(r"(\d+)([万千百])(\d)", numeral):  # 1万5
        return _amount(f"{short[1]}.{short[3]}{short[2]}")
    try:
        return Decimal(str(cn2an.cn2an(numeral, "smart")))
    except (KeyError, IndexError, TypeError) as error:  # the library's ways of refusing, beside ValueError
        raise ValueError(numeral) from error
