"""Which of several things some words mean: by name, colour, price, date or place, or by what they leave out."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from xiaoer.language import grammar
from xiaoer.language.normal import has_chinese, normal, tokens
from xiaoer.language.spans import TAKEN, Span, without
from xiaoer.language.utterance import Clause, Utterance, utterance_of

_ORDINALS = (
    *["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"],
    *"一二三四五六七八九十",
)
_ASIDE = re.compile(r"\([^)]*\)")
_BETWEEN_NAMES = re.compile(r"[·|+/]| - ")
_PRICE = re.compile(r"[¥$£€] ?(\d[\d,]*(?:\.\d+)?)|(\d+(?:\.\d+)?) ?元")
_BETWEEN_PICKS = re.compile(r"[&+跟与]|还有|(?<=\d) (?=\d)")
_SIZES = ("xs", "s", "m", "l", "xl", "xxl")
_LONGEST = 600  # characters that are looked at
_MOST_PARTS = 40  # picks in one message
_NAME, _WHOLE_NAME, _DETAIL, _RECORD = 1.0, 0.5, 0.4, 0.1


@dataclass(frozen=True)
class Thing:
    names: tuple[str, ...]  # its label first, then its other names
    details: str = ""  # what is shown beside the label
    record: str = ""  # what else is known of it, such as the goods in an order
    price: Decimal | None = None
    day: date | None = None
    is_over: bool = False  # cancelled or refunded, so not the one meant if another fits as well


@dataclass(frozen=True)
class _Words:
    """A thing's texts, cut up once."""

    exact: frozenset[str]
    names: tuple[tuple[str, ...], ...]
    details: frozenset[str]
    record: frozenset[str]
    parts: tuple[frozenset[str], ...]  # of a label such as "navy, XL"


class Picker:
    def __init__(self, things: Sequence[Thing], *, current: int | None = None, ignoring: str = "") -> None:
        """`current` is the one that "the other" is not. `ignoring` has words that are about all of them."""
        self._things, self._current = things, current
        self._words = [_words_of(thing) for thing in things]
        self._ignored = _terms(normal(ignoring))
        self._everything = list(range(len(things)))

    def answer(self, utterance: Utterance, clauses: Sequence[Clause], *, many: bool) -> list[int]:
        """What the customer picks when asked to. Empty if the words fit none, or several where one is wanted."""
        if not clauses or not self._things:
            return []
        whole = utterance.stretch(clauses)
        spelt = [
            n
            for n, words in enumerate(self._words)
            if words.exact & {grammar.plain(whole.text), grammar.core(whole.text)}
        ]
        if len(spelt) == 1:
            return spelt
        if (by_time := self._by_time(utterance, whole.spans, bare=whole.text)) is not None:
            return by_time if many or len(by_time) == 1 else []
        if (place := only_position(whole.text, len(self._things))) in self._everything:
            return [place]
        wanted, unwanted = _sides(utterance, clauses)
        left_out = {n for part in unwanted for n in self._leaves_out(part, whole.spans)}
        pool = [n for n in self._everything if n not in left_out]
        if many:
            return self._several(wanted, pool, whole)
        fitting = self._fitting(" , ".join(wanted), pool, whole.spans)
        if fitting is None:
            fitting = pool if left_out else []
        live = [n for n in fitting if not self._things[n].is_over] or fitting
        return live if len(live) == 1 else []

    def mentioned(
        self,
        utterance: Utterance,
        clauses: Sequence[Clause],
        *,
        many: bool = False,
        hiding: Sequence[Span] = (),
        is_opening: bool = False,
    ) -> list[int]:
        """What the words name in passing, and do not turn down. Several, if they fit several alike."""
        if not clauses or not self._things:
            return []
        whole = utterance.stretch(clauses)
        by_time = self._by_time(utterance, whole.spans)
        wanted, unwanted = _sides(utterance, clauses, hiding)
        pool = [n for n in self._everything if by_time is None or _time_of(self._things[n].names[0]) is None]
        if not many:
            named = self._in_passing(" , ".join(wanted), pool, whole.spans)
            # Before any is picked, "the address on the lamp is wrong" says why it is the one, as not wanting it does.
            is_a_complaint = is_opening and any(map(self._faults_a_part, unwanted))
            if not named and (is_a_complaint or grammar.finds("no_longer_wanted", whole.text)):
                named = self._in_passing(" , ".join(unwanted), pool, whole.spans)
            return sorted([*(by_time or ()), *named])
        if any(grammar.finds("all", part) for part in wanted):
            left_out = {n for part in unwanted for n in self._in_passing(part, pool, ())}
            return [n for n in pool if n not in left_out]
        return sorted({*(by_time or ()), *(n for part in wanted for n in self._in_passing(part, pool, ()))})

    def _faults_a_part(self, words: str) -> bool:
        """What is wrong is the thing that the task would change, and not the choice of one."""
        part = [term for term in _terms(words) & self._ignored if len(term) > 1 and not grammar.is_common(term)]
        return bool(part and grammar.finds("mistaken", words))

    def _several(self, wanted: Sequence[str], pool: list[int], whole: Clause) -> list[int]:
        every_part = (part.strip() for each in wanted for part in _BETWEEN_PICKS.split(each))
        parts = [part for part in dict.fromkeys(every_part) if grammar.core(part)]
        if len(parts) > _MOST_PARTS:
            return []
        picks = [
            self._fitting(part, pool, whole.spans)
            for part in parts
            if not grammar.finds("all", part) or self._named(part, pool)
        ]
        says_all = grammar.finds("all", whole.text) or grammar.finds("other", whole.text) or not parts
        if says_all and not any(picks):
            counts = [span.value for span in whole.spans if span.kind == "number"] + [2] * (
                "both" in tokens(whole.text)
            )
            return (
                pool if all(count == len(pool) for count in counts) and (parts or len(pool) < len(self._things)) else []
            )
        is_clear = all(
            pick is not None and (len(pick) == 1 or self._are_named_apart(whole.text, pick)) for pick in picks
        )
        return sorted({n for pick in picks for n in pick or ()}) if is_clear else []

    def _are_named_apart(self, text: str, picks: Sequence[int]) -> bool:
        """As in "mug teapot", and not as in "the blue one" of two that are blue."""
        said = _terms(text)
        named = [said & {term for name in self._words[n].names for term in name} for n in picks]
        return bool(picks) and all(named) and len({frozenset(terms) for terms in named}) == len(picks)

    def _leaves_out(self, text: str, spans: Sequence[Span]) -> list[int]:
        fitting = self._fitting(text, self._everything, spans)
        if fitting is None and self._current is not None and grammar.finds("pronoun", text):
            return [self._current]
        return fitting or []

    def _fitting(self, text: str, pool: list[int], spans: Sequence[Span]) -> list[int] | None:
        """Each way of describing that the words use narrows the pool. None if they use none."""
        named = self._named(text, pool) or self._misspelt(text, pool)
        narrowed = self._described(text, named or pool, spans)
        if narrowed is not None or named:
            return named if narrowed is None or (named and len(named) == 1 and not narrowed) else narrowed
        return self._by_position(text, pool)

    def _described(self, text: str, pool: list[int], spans: Sequence[Span]) -> list[int] | None:
        things, found = self._things, None
        amounts = [span.value for span in spans if span.kind == "number" and span.unit == "money"]
        periods = [
            (s.value, s.value) if s.kind == "date" else s.value
            for s in spans
            if s.kind in ("date", "period") and s.value
        ]
        prices = {n: price for n in pool if (price := _price_of(things[n])) is not None}
        dated = {n: day for n in pool if (day := things[n].day)}
        if amounts and prices:
            found = [n for n, price in prices.items() if price in amounts]
        if periods and dated:
            found = [n for n in found or dated if n in dated and periods[0][0] <= dated[n] <= periods[0][1]]
        if ends := re.search(r"(?<![a-z\d])\d{3,}(?![a-z\d])", text):
            by_id = [
                n for n in pool if any(re.search(rf"[a-z\d]{ends[0]}\b", normal(name)) for name in things[n].names)
            ]
            found = by_id or found
        sizes = {n: size for n in pool if (size := _size_of(things[n])) is not None}
        scales: list[tuple[grammar.Cue, grammar.Cue, Mapping[int, Any]]] = [
            ("cheapest", "dearest", prices),
            ("oldest", "newest", dated),
            ("smallest", "biggest", sizes),
        ]
        for least, most, values in scales:
            among = {n: value for n, value in values.items() if found is None or n in found}
            extreme = (
                min if among and grammar.finds(least, text) else max if among and grammar.finds(most, text) else None
            )
            if extreme:
                return [n for n, value in among.items() if value == extreme(among.values())]
        if found is None and self._current is not None and grammar.finds("other", text):
            return [n for n in pool if n != self._current]
        return found

    def _by_position(self, text: str, pool: list[int]) -> list[int] | None:
        place = position(text, len(self._things))
        return None if place is None else [place] if place in pool else []

    def _named(self, text: str, pool: Sequence[int]) -> list[int]:
        said = _terms(text, loosely=True) - self._ignored
        return _best({n: _score(self._words[n], said) for n in pool})

    def _misspelt(self, text: str, pool: Sequence[int]) -> list[int]:
        long = [word for word in tokens(text)[:12] if len(word) >= 5 and word.isalpha() and not grammar.is_common(word)]
        known = sorted({term for n in pool for name in self._words[n].names for term in name})
        meant = [near for word in long for near in get_close_matches(word, known, 1, 0.8)]
        head = grammar.core(text).removeprefix("the ")
        if len(head) >= 3 and head.isalpha() and not grammar.is_common(head):  # "the pot" is the teapot
            meant += [term for term in known if term.endswith(head)]
        return self._named(" ".join(meant), pool) if meant else []

    def _in_passing(self, text: str, pool: list[int], spans: Sequence[Span]) -> list[int]:
        """Stricter than an answer: "it arrived in a blue box" picks no blue thing."""
        said, singles_out = _terms(text), bool(grammar.finds("singles_out", text))
        has_pronoun = bool(grammar.finds("pronoun", text)) and not singles_out
        named = [n for n in pool if _is_named(self._words[n], said, self._ignored, in_full=has_pronoun)]
        named = self._without_superseded(named, said)
        named = _best({n: _score(self._words[n], said - self._ignored) or _RECORD for n in named})
        if not named and singles_out:
            named = _best({n: _score(self._words[n], said - self._ignored) for n in pool if not self._words[n].parts})
        if not named and (shown := grammar.finds("shown_as", text)):  # "it says delivered"
            state = _terms(shown[str(shown.lastgroup)])
            named = [n for n in pool if any(len(term) > 1 for term in state & self._words[n].details)]
        if len(named) == 1 or not (named or singles_out or any(thing.day for thing in self._things)):
            return named
        described = self._described(
            re.sub(r"\d", "", text) if not grammar.finds("id_ends", text) else text, named or pool, spans
        )
        return described or named

    def _without_superseded(self, named: list[int], said: frozenset[str]) -> list[int]:
        """Of two orders of the same tea, "the tea" is the one that was not cancelled."""
        terms = {n: said.intersection(term for name in self._words[n].names for term in name) for n in named}
        live = [terms[n] for n in named if not self._things[n].is_over]
        return [n for n in named if not (self._things[n].is_over and any(terms[n] <= each for each in live))]

    def _by_time(self, utterance: Utterance, spans: Sequence[Span], bare: str = "") -> list[int] | None:
        """None unless the words hold a time and some labels are times."""
        times = [span for span in spans if span.kind == "time"]
        hour = grammar.core(bare)
        if not times and not (hour.isdecimal() and len(hour) < 3 and int(hour) > len(self._things)):
            return None
        labels = [_time_of(thing.names[0]) for thing in self._things]
        if all(label is None for label in labels):
            return None
        meant = [span.value for span in times if not (utterance.is_refused(span) or utterance.is_bound(span))]
        meant = meant if times else [{int(hour) * 60, (int(hour) + 12) * 60}]
        return [n for n, label in enumerate(labels) if any(label in minutes for minutes in meant)]


def position(text: str, count: int) -> int | None:
    """The place in a list that the words count to, from 0. It may lie outside the list."""
    if last := grammar.finds("last", text):
        return count - (2 if last.lastgroup else 1)
    if grammar.finds("middle", text):
        return count // 2 if count % 2 else None
    words = grammar.core(text)
    counted = grammar.finds("position", text)
    if counted is None:
        return int(words) - 1 if words.isdecimal() and len(words) < 3 else None
    if figures := re.search(r"\d+", counted[0]):
        return int(figures[0]) - 1
    return next((place % 10 for place, word in enumerate(_ORDINALS) if word in counted[0].replace("两", "二")), 0)


def only_position(text: str, count: int) -> int | None:
    """As `position`, for words that do nothing but count: "the second one", 选2."""
    words = grammar.core(text)
    counted = next(filter(None, (grammar.finds(cue, words) for cue in ("last", "middle", "position"))), None)
    rest = words.replace(counted[0], " ") if counted else words
    for frame in list(grammar.finds_all("pick_frame", rest))[::-1] if len(words) < 40 else ():
        rest = rest[: frame.start()] + rest[frame.end() :]
    if counted:
        return None if rest.strip() else position(words, count)
    return int(rest) - 1 if rest.strip().isdecimal() and len(rest.strip()) < 3 else None


def _sides(utterance: Utterance, clauses: Sequence[Clause], hiding: Sequence[Span] = ()) -> tuple[list[str], list[str]]:
    """The parts that ask for things, and those that turn things down. Values of other kinds are blanked."""
    others = [s for s in utterance.spans if s.kind not in ("id", "number") or s.unit in ("duration", "people")]
    others += [span for span in utterance.names if span.unit == "sure"] + list(hiding)
    text = without(utterance.text[:_LONGEST], [span for span in others if span.end <= _LONGEST])
    wanted: list[str] = []
    unwanted: list[str] = []
    for place, clause in enumerate(clauses):
        words = text[clause.start : clause.end].replace(TAKEN, " ")
        if place and grammar.opens_with("taking_back", words):  # the teapot, sorry, I mean the cup
            wanted = []
        after_all = place and clause.joiner == "but" and _asks_for_all(clauses[place - 1].text)
        first = grammar.finds("leaving_out", words)
        if after_all or (not first and _ends_in_a_refusal(words)):
            unwanted.append(words)
        elif first and not grammar.core(words[first.end() :]):  # 杯子不要
            unwanted.append(words[: first.start()])
        elif first:
            wanted.append(words[: first.start()] + (" all" if grammar.finds("all", first[0]) else ""))
            for part in _after_each_refusal(words):
                refused, *then = re.split(
                    r"(?<![就不])(?=是|我要|换|都|其他|其余)|(?<=.)(?<![不我])(?=要)", part, maxsplit=1
                )
                unwanted.append(refused)
                wanted += then
        else:
            wanted.append(words)
    return [part for part in dict.fromkeys(wanted) if part.strip()], list(dict.fromkeys(unwanted))


def _asks_for_all(words: str) -> bool:
    """As "refund all my orders" does. After "I got everything", what follows "but" is the very thing that is meant."""
    every = grammar.finds("all", words)
    if not every or (grammar.core(words[: every.start()]) and not grammar.finds("request", words)):
        return False
    return grammar.is_only("all", words) or bool(grammar.finds("of_which", words[every.end() :]))


def _ends_in_a_refusal(words: str) -> bool:
    refusal = grammar.finds("refused_after", words)
    return bool(refusal and len(tokens(grammar.core(words[refusal.end() :]))) <= 1)


def _after_each_refusal(words: str) -> Iterator[str]:
    cuts = list(grammar.finds_all("leaving_out", words))
    for cut, following in zip(cuts, [*cuts[1:], None], strict=True):
        yield words[cut.end() : following.start() if following else None]


def _best(scores: dict[int, float]) -> list[int]:
    most = max(scores.values(), default=0)
    return [n for n, score in scores.items() if score >= most - 0.01] if most else []


def _score(words: _Words, said: Collection[str]) -> float:
    named = {term for name in words.names for term in name if term in said}
    is_whole = any(name and all(term in said for term in name) for name in words.names)
    beside = sum(term in said and term not in named for term in words.details)
    known = sum(term in said for term in words.record)
    weights = sum(_NAME if len(term) > 1 or term.isascii() else _NAME / 2 for term in named)
    return weights + _WHOLE_NAME * is_whole + _DETAIL * beside + (0 if named or beside else _RECORD * known)


def _is_named(words: _Words, said: Collection[str], ignored: Collection[str], *, in_full: bool) -> bool:
    if words.parts:
        return all(any(term in said for term in part) for part in words.parts)
    for name in filter(None, words.names):
        found = [term for term in name if term in said]
        telling = [
            term for term in found if term not in ignored and (len(term) >= 5 or term == name[-1] or not term.isascii())
        ]
        if len(found) == len(name) or len(found) >= 2 or (telling and not (in_full and telling[-1] != name[-1])):
            return True
    return False


def _terms(text: str, *, loosely: bool = False) -> frozenset[str]:
    """English words in the singular, and Chinese pairs of characters. One character counts where it is a whole word."""
    words = re.findall(r"[a-z0-9]+", text.replace("'", ""))
    joined = ("".join(words[at : at + size]) for size in (2, 3, 4) for at in range(len(words) - size + 1))
    found = {*map(_singular, words), *(_singular(each) for each in joined if each.isalpha() and len(each) > 4)}
    for run in re.findall(r"[^\W\x00-\x7f]+", text):
        found.update(run[place : place + 2] for place in range(len(run) - 1))
        found.update(run if loosely else re.findall(r"(.)(?=[子的色儿]|$)", run))
        found.update(f"{colour}色" for colour in re.findall(r"(.)(?=的|款|$)", run))
    for group in grammar.entries("alike", text):
        first, *others = group.split()
        phrase = " ".join(others) if "extra" in others else None
        if phrase in text if phrase else any(_singular(word) in found for word in (first, *others)):
            found = found - set(others) | {first} if phrase else found | set(map(_singular, (first, *others)))
    if "extra" in text:
        found -= {"l", "s"}
    return frozenset(found)


def _name_terms(name: str) -> tuple[str, ...]:
    """In order. A Chinese noun ends in its head, by which it is also known: 羊毛袜 is 袜子."""
    found: list[str] = []
    for run in re.findall(r"[a-z0-9]+|[^\W\x00-\x7f]+", name.replace("'", "")):
        if run.isascii():
            found.append(run)
        elif run not in "码号":
            found += [run[place : place + 2] for place in range(len(run) - 1)]
            found += [run[-1]] if run[-1] not in "色码号子款的机器品" or len(run) == 1 else []
    telling = [term for term in found if not grammar.is_common(term)]
    return tuple(map(_singular, telling or (found if len(found) == 1 or has_chinese(name) else ["".join(found)])))


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


@lru_cache(1024)
def _words_of(thing: Thing) -> _Words:
    names = [normal(name)[:200] for name in thing.names if name]
    unpriced = [_PRICE.sub(" ", name) for name in names]
    heads = [part for name in unpriced for part in _BETWEEN_NAMES.split(_ASIDE.sub(" ", name))]
    beside = " ".join(
        [*(aside for name in unpriced for aside in _ASIDE.findall(name)), _PRICE.sub(" ", normal(thing.details))]
    )
    is_grid = bool(heads) and "," in heads[0]
    return _Words(
        exact=frozenset(map(grammar.plain, names)),
        names=tuple(dict.fromkeys(map(_name_terms, heads))),
        details=frozenset(_name_terms(beside)),
        record=frozenset(_name_terms(normal(thing.record))),
        parts=tuple(frozenset(_name_terms(part)) for part in heads[0].split(",")) if is_grid else (),
    )


def _size_of(thing: Thing) -> int | None:
    """Of those that come in small, medium and large. "Bigger" than a size 40 is relative to what the customer has."""
    sizes = _terms(normal(thing.names[0])).intersection(_SIZES)
    return _SIZES.index(min(sizes)) if len(sizes) == 1 and "," not in thing.names[0] else None


def _price_of(thing: Thing) -> Decimal | None:
    shown = _PRICE.search(normal(f"{thing.names[0]} {thing.details}"))
    return Decimal((shown[1] or shown[2]).replace(",", "")) if shown else thing.price


@lru_cache(1024)
def _time_of(label: str) -> int | None:
    """Of a label that is a time and nothing else, or a stretch of time. A plain 9:00 is in the morning."""
    whole = utterance_of(label).whole
    is_a_time = (
        whole.spans
        and all(span.kind == "time" for span in whole.spans)
        and not set(tokens(whole.rest)) - {"to", "至", "到"}
    )
    return min(whole.spans[0].value, default=None) if is_a_time else None
