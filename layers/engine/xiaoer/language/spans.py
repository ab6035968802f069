"""The second step of reading: the stretches of a message that are values. A character belongs to one of them."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Any, Literal

from xiaoer.language import days
from xiaoer.language.packs import packs_for

Kind = Literal["link", "email", "address", "id", "digits", "date", "period", "time", "number", "name"]
TAKEN = "\x00"  # stands for each character that an earlier span has
_MOST_OF_A_KIND = 24

_LINK = re.compile(r"(?:https?://|www\.)[!-~]+(?<![.,;:!?)])")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+'-]{1,64}@[a-z0-9-]+(?:\.[a-z0-9-]+)+", re.ASCII)
_ID = re.compile(
    r"(?<![a-z0-9])(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    r"|(?!x\d+\b|rmb|usd|cny)[a-z]{1,5}-?\d{3,}[a-z0-9]*+|#\d{3,}+|(?=[a-z]*+\d)(?=\d*+[a-z])[a-z0-9]{12,}+)",
    re.ASCII,
)
_DIGITS = re.compile(
    r"(?<![a-z0-9.])(?:\+?\d{11,}+|\+?\(?\d{1,4}\)?(?:[ .-]{1,2}\(?\d{2,11}\)?){1,5}|\d{3}(?:,\d{4}){2}"
    r"|\d{8,}+)(?![\d:])",
    re.ASCII,
)
_FEWEST_DIGITS = 7


@dataclass(frozen=True)
class Span:
    kind: Kind
    start: int
    end: int
    value: Any = None  # None where the words leave it unclear, as "a few" and 01/02 do
    unit: str = ""  # what a number counts, or how sure a name is; `floating` for a day with no month or week


Finder = Callable[[str, date], Iterable[Span]]


def find_spans(text: str, today: date) -> list[Span]:
    """In a normal text. The more distinctive a kind, the earlier it takes its characters."""
    packs = packs_for(text)
    finders: list[Finder] = [
        _matching("link", _LINK),
        _matching("email", _EMAIL),
        *(pack.addresses for pack in packs),
        _numeric_dates,
        _matching("id", _ID),
        *(pack.spoken_digits for pack in packs),
        _long_numbers,
        *(pack.dates for pack in packs),
        *(pack.times for pack in packs),
        *(pack.numbers for pack in packs),
    ]
    spans: list[Span] = []
    for find in finders:
        found = list(islice(find(text, today), _MOST_OF_A_KIND))
        text = without(text, found)
        spans += found
    return sorted(spans, key=lambda span: span.start)


def without(text: str, spans: Iterable[Span]) -> str:
    for span in spans:
        text = text[: span.start] + TAKEN * (span.end - span.start) + text[span.end :]
    return text


def _matching(kind: Kind, pattern: re.Pattern[str]) -> Finder:
    return lambda text, today: (Span(kind, *match.span(), match[0]) for match in pattern.finditer(text))


def _numeric_dates(text: str, today: date) -> Iterator[Span]:
    return (Span("date", start, end, day) for start, end, day in days.in_figures(text, today))


def _long_numbers(text: str, today: date) -> Iterator[Span]:
    """A phone number, or an id of digits alone: the slot that takes it decides."""
    for match in _DIGITS.finditer(text):
        if sum(map(str.isdigit, match[0])) >= _FEWEST_DIGITS and not re.fullmatch(r"\d+\.\d\d", match[0]):
            yield Span("digits", *match.span(), match[0].replace(",", " "))
