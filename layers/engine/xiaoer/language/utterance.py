"""A message after the first three steps of reading: normalised, with its spans found, and cut into clauses."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, lru_cache

from xiaoer.language import grammar
from xiaoer.language.normal import Normal, has_chinese, tokens
from xiaoer.language.packs import packs_for
from xiaoer.language.spans import TAKEN, Span, find_spans, without

MAX_CLAUSES = 6
_LONG_MESSAGE = 900  # bytes; a longer one is read in fewer clauses, as each costs a pass of the encoders
_CLAUSES_OF_A_LONG_ONE = 2
_GIST = 135  # bytes that are read for meaning, of each stretch of a long one
_SENTENCES_WEIGHED = 40
_PUNCTUATION = re.compile(
    r"(?:[,;!?。\n~]|\.(?![a-z0-9])|(?<=[a-z]{2})\.(?=[a-z]{2})(?!com|cn|net|org|co\b)|\s[-–—]+\s)[\s,;!?。.~]*"
)
_SENTENCE = re.compile(r"[^,.;!?，。；！？\n]+.?", re.DOTALL)
_WORD = re.compile(r"[^\W_]|\x00")
_LONGEST_SHAPED_ID = 12
_PARTS_OF_DAY: tuple[grammar.Cue, ...] = ("morning", "later_in_the_day")
_ANY_DAY = date(2000, 1, 1)


@dataclass(frozen=True)
class Clause:
    """A stretch of a message: one clause, or several in a row."""

    start: int
    end: int
    words: str  # as typed
    text: str  # normal
    spans: tuple[Span, ...]
    joiner: str = ""  # the "and" or "but" before it
    closer: str = ""  # the punctuation after it
    is_abridged: bool = False  # it is of a long message

    @cached_property
    def rest(self) -> str:
        """Its text with one mark in the place of each span."""
        return self._replacing(lambda span: TAKEN)

    @cached_property
    def masked(self) -> str:
        """What the classifier sees: ids and links would drown the words around them."""
        return self._abridged(" ".join(self._replacing(self._mask).split()))

    @cached_property
    def gist(self) -> str:
        """Its words as the catalogue and the search get them."""
        return self._abridged(self.words)

    @cached_property
    def is_question(self) -> bool:
        return "?" in self.closer or bool(grammar.finds("question", self.text))

    def _abridged(self, text: str) -> str:
        return gist_of(text) if self.is_abridged else text

    def _mask(self, span: Span) -> str | None:
        if span.kind == "id" and span.end - span.start <= _LONGEST_SHAPED_ID:
            return re.sub(r"\d.*", "100", span.value)  # its letters tell an order from a product
        if span.kind == "address":
            return "这个地址" if has_chinese(self.text) else "this address"
        return " " if span.kind in ("id", "link", "email", "digits") else None

    def _replacing(self, stand_in: Callable[[Span], str | None]) -> str:
        text = self.text
        for span in reversed(self.spans):
            if (mark := stand_in(span)) is not None:
                text = text[: max(span.start - self.start, 0)] + mark + text[span.end - self.start :]
        return text


class Utterance:
    def __init__(self, typed: str, today: date) -> None:
        self.today = today
        self.normal = Normal.of(typed)
        self.text = self.normal.text
        self.spans = find_spans(self.text, today)
        self.is_long = len(self.text.encode(errors="replace")) > _LONG_MESSAGE

    @cached_property
    def whole(self) -> Clause:
        ending = "?" if self.text.rstrip().endswith("?") else ""
        return replace(self._clause(0, len(self.text)), words=self.normal.typed.strip(), closer=ending)

    @cached_property
    def clauses(self) -> list[Clause]:
        """No cut falls inside a span, so an address keeps its commas."""
        free = without(self.text, self.spans)
        cuts = [match.span() for match in _PUNCTUATION.finditer(free) if not self._abbreviates(match.start())]
        cuts += [match.span() for cue in ("joiner", "new_clause") for match in grammar.finds_all(cue, free)]
        edges, start = [], 0
        for cut, resume in [*sorted(cuts), (len(free), len(free))]:
            if cut > start and _WORD.search(free, start, cut):
                edges.append((start, cut))
            start = max(start, resume)
        most = _CLAUSES_OF_A_LONG_ONE if self.is_long else MAX_CLAUSES
        return list(self._between(_at_most(most, edges)))

    @cached_property
    def core(self) -> str:
        return grammar.core(self.text)

    @cached_property
    def names(self) -> list[Span]:
        """Kept apart from the spans: whether a word is a name depends on what was asked."""
        free = without(self.text, self.spans)[:400]
        return [span for pack in packs_for(free) for span in pack.names(free, self.cased)]

    @cached_property
    def cased(self) -> str:
        """The normal text, with its capitals."""
        typed, origins = self.normal.typed, self.normal.origins
        if typed.isascii():
            return typed
        capitals = (each.upper() if typed[origins[n]].isupper() else each for n, each in enumerate(self.text))
        return "".join(
            capital if len(capital) == 1 else each for capital, each in zip(capitals, self.text, strict=True)
        )

    def stretch(self, clauses: Sequence[Clause]) -> Clause:
        """From the first of them to the last."""
        if len(clauses) == 1:
            return clauses[0]
        return replace(self._clause(clauses[0].start, clauses[-1].end), closer=clauses[-1].closer)

    def words_of(self, span: Span) -> str:
        return self.normal.as_typed(span.start, span.end)

    def words_around(self, span: Span) -> str:
        """With the word after it, where that says what an English number counts."""
        unit = re.match(r" ?(?:pairs?)\b", self.text[span.end :])
        return self.normal.as_typed(span.start, span.end + (unit.end() if unit else 0))

    def part_of_day(self, span: Span) -> tuple[bool, int, int] | None:
        """The nearest word for one: whether it is the morning, and where it starts and ends."""
        parts = [
            (cue == "morning", *match.span()) for cue in _PARTS_OF_DAY for match in grammar.finds_all(cue, self.text)
        ]
        return min(parts, key=lambda part: min(abs(span.start - part[2]), abs(part[1] - span.end)), default=None)

    def is_refused(self, span: Span) -> bool:
        """As in "not tomorrow", 明天不行, or the 500 of "500, no, 800"."""
        before, after = self.text[max(span.start - 48, 0) : span.start], self.text[span.end : span.end + 48]
        if grammar.ends_with("refused_before", before) or grammar.opens_with("refused_after", after):
            return True
        alike = self.names if span.kind == "name" else self.spans
        later = next((other for other in alike if other.start >= span.end and other.kind == span.kind), None)
        if later is None or later.start - span.end > 48:
            return False
        between = self.text[span.end : later.start]
        is_change = grammar.finds(
            "changed_to", self.text[max(span.start - 64, 0) : span.start] + TAKEN + between + TAKEN
        )
        return bool(is_change or grammar.finds("correction", between)) and not self._is_turned_down(later)

    def is_bound(self, span: Span) -> bool:
        """As in "after 2pm" and 三点以前."""
        before, after = self.text[max(span.start - 24, 0) : span.start], self.text[span.end : span.end + 24]
        return bool(grammar.ends_with("bound_before", before) or grammar.opens_with("bound_after", after))

    def _is_turned_down(self, span: Span) -> bool:
        return bool(grammar.ends_with("refused_before", self.text[max(span.start - 48, 0) : span.start]))

    def _abbreviates(self, place: int) -> bool:
        return self.text[place] == "." and bool(grammar.ends_with("abbreviation", self.text[max(place - 8, 0) : place]))

    def _between(self, edges: Sequence[tuple[int, int]]) -> Iterator[Clause]:
        ends, starts = [0, *(end for _, end in edges)], [*(start for start, _ in edges), len(self.text)]
        for number, (start, end) in enumerate(edges):
            before, after = self.text[ends[number] : start], self.text[end : starts[number + 1]]
            closer = "".join(_PUNCTUATION.findall(after)).strip(" ")
            yield replace(self._clause(start, end), joiner=grammar.plain(before), closer=closer)

    def _clause(self, start: int, end: int) -> Clause:
        text = self.text[start:end]
        start, text = start + len(text) - len(text.lstrip()), text.strip()
        end = start + len(text)
        spans = tuple(span for span in self.spans if start <= span.start < end)
        return Clause(start, end, self.normal.as_typed(start, end), text, spans, is_abridged=self.is_long)


def gist_of(text: str) -> str:
    """Of a long stretch, the first sentences that ask for something, or else its start. Slots still read all of it."""
    if len(text.encode(errors="replace")) <= _GIST:
        return text
    sentences = sorted(dict.fromkeys(_SENTENCE.findall(text)), key=lambda each: len(each) < 6)[:_SENTENCES_WEIGHED]
    asking = [each for each in sentences if _asks(each[:_GIST].strip().lower())]
    return ("".join(asking) or text).encode(errors="replace")[:_GIST].decode(errors="ignore").strip()


def _asks(sentence: str) -> bool:
    return bool(grammar.finds("request", sentence) or grammar.finds("question", sentence))


def _at_most(most: int, edges: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Joins the shortest neighbours."""
    size = -(-len(edges) // (4 * most)) or 1
    edges = [(edges[at][0], edges[at : at + size][-1][1]) for at in range(0, len(edges), size)]
    while len(edges) > most:
        at = min(range(len(edges) - 1), key=lambda place: edges[place + 1][1] - edges[place][0])
        edges[at : at + 2] = [(edges[at][0], edges[at + 1][1])]
    return edges


@lru_cache(32)
def utterance_of(typed: str, today: date = _ANY_DAY) -> Utterance:
    """The planner, the validator and the flow all read the same message, and this lets them share the work."""
    return Utterance(typed, today)


def masked(typed: str) -> str:
    """An example as the classifier would see it in a message."""
    return Utterance(typed, _ANY_DAY).whole.masked


def has_words(typed: str) -> bool:
    return bool(tokens(typed.lower()))
