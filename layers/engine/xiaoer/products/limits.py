"""Bounds on a price, a weight or a capacity: "under 150", "between 1 and 2 kg", 两百以内."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from xiaoer.language.utterance import utterance_of
from xiaoer.products import words
from xiaoer.products.words import source

_ABOUT = Decimal("0.2")  # how far from "around 100" a price may be


@dataclass(frozen=True)
class Limit:
    measure: str
    least: Decimal | None = None
    most: Decimal | None = None
    start: int = 0
    end: int = 0

    def allows(self, amount: Decimal | None) -> bool:
        return amount is not None and (self.least or 0) <= amount and (self.most is None or amount <= self.most)


def find_limits(text: str) -> Iterator[Limit]:
    """In a normal text."""
    for match in _pattern().finditer(text):
        unit = match["unit"] or ""
        first, second = (_amount(match[name]) if match[name] else None for name in ("first", "second"))
        if first is None or match["other"]:
            continue
        measured = words.measure_of(words.word_of(f"1{unit}")[0]) if unit else None
        measure, scale = measured or ("price", Decimal(1))
        first *= scale
        if second is not None:
            least, most = sorted((first, second * scale))
            yield Limit(measure, least, most, *match.span())
        elif match["at_most"] or match["at_most_after"]:
            yield Limit(measure, None, first, *match.span())
        elif match["at_least"] or match["at_least_after"]:
            yield Limit(measure, first, None, *match.span())
        elif match["around"] or match["around_after"] or match["money"] or match["sign"]:
            yield Limit(measure, first * (1 - _ABOUT), first * (1 + _ABOUT), *match.span())


def _amount(text: str) -> Decimal | None:
    text = {"百": "100", "千": "1000"}.get(text, text.strip(" -"))
    spans = utterance_of(f"${text}" if text.isascii() else f"{text}元").spans
    return next((span.value for span in spans if span.kind == "number"), None)


@cache
def _pattern() -> re.Pattern[str]:
    def optional(*names: str) -> str:
        return f"(?:{'|'.join(f'(?P<{name}>{source(name)})' for name in names)})?"

    amount = rf"{source('amount')}|(?:\d{{1,3}}(?:,\d{{3}})+|\d{{1,9}})(?:\.\d{{1,3}})?(?:k\b)?"
    units = f"{source('money')}|{words.unit_words()}"
    return re.compile(
        rf"{optional('at_most', 'at_least', 'around', 'range_from')} ?(?P<sign>[$£€¥] ?)?"
        rf"(?<![a-z\d.])(?P<first>{amount})"
        rf"(?: ?(?:{units})? ?{source('range_to')} ?[$£€¥]?(?P<second>{amount}))?"
        rf" ?(?:(?P<money>{source('money')}|[$£€])|(?P<unit>{words.unit_words()})(?![a-z])"
        rf"|(?P<other>{source('other_unit')}))?"
        rf" ?{optional('at_most_after', 'at_least_after', 'around_after')}",
        re.ASCII,
    )
