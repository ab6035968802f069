"""The tokens in which a catalogue and a question meet, and the language packs' words for goods."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from typing import Literal

from xiaoer.language.en import catalogue as en
from xiaoer.language.normal import has_chinese, normal
from xiaoer.language.zh import catalogue as zh

Word = tuple[str, ...]  # its tokens: English words in the singular, measures such as 20l, and Chinese characters
Sort = Literal["colour", "size", "quality", "goods"]
_PACKS = (zh, en)
_COUNTS = en.COUNTS | zh.COUNTS
_UNITS = {unit: "|".join(p.UNITS[unit] for p in _PACKS if unit in p.UNITS) for unit in en.UNITS | zh.UNITS}
_TOKEN = re.compile(
    rf"(?P<count>\d+(?:\.\d+)?|(?:{'|'.join(_COUNTS)})(?=[ -]?(?:{_UNITS['p']})))[ -]?"
    rf"(?:{'|'.join(f'(?P<{unit}>{words})' for unit, words in _UNITS.items())})(?!(?<=[a-z])[a-z\d])"
    r"|\d+\.\d+|[a-z\dà-ÿ]+(?:'[a-z]+)?|[^\W_]"
)
_MEASURES = {
    "weight": {"g": "1", "kg": "1000", "jin": "500", "lb": "453.6", "oz": "28.35"},
    "capacity": {"ml": "1", "l": "1000"},
}
# No shop weighs to a thousandth of a gram, or sells by the thousand kilos, so the unit tells what 1,320 means.
_THOUSANDS = re.compile(
    rf"(?<![\d.,])\d{{1,3}}[,.' ]\d{{3}}(?=(?:[.,]\d\d?)? ?(?:{_UNITS['g']}|{_UNITS['ml']})(?![a-z]))"
)


@dataclass(frozen=True)
class Token:
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Meaning:
    sort: Sort | None  # None for a word that is listed only for those that mean the same
    words: tuple[Word, ...]  # in every language


def placed_tokens(text: str) -> list[Token]:
    """Of a normal text."""
    return [Token(_token(match), *match.span()) for match in _TOKEN.finditer(text)]


@lru_cache(4096)
def word_of(typed: str) -> Word:
    return tuple(map(_token, _TOKEN.finditer(normal(typed))))


def _token(match: re.Match[str]) -> str:
    if count := match["count"]:
        return f"{_COUNTS.get(count, count)}{match.lastgroup}"
    return _singular(match[0].replace("'", ""))


def _singular(word: str) -> str:
    """Not always a real word: hoodie and hoodies meet in "hoody"."""
    if len(word) <= 3 or not word.isalpha() or word.endswith(("ss", "us")):
        return word
    if word.endswith(("sses", "ches", "shes", "xes")):
        return word[:-2]
    word = word.removesuffix("s")
    return word[:-2] + "y" if word.endswith("ie") and len(word) > 3 else word


def is_han(token: str) -> bool:
    return has_chinese(token)


def grams(word: Word) -> list[str]:
    """What a text must hold to hold the word. Chinese has no spaces, so its characters count in pairs."""
    pairs = {at: word[at] + word[at + 1] for at in range(len(word) - 1) if is_han(word[at]) and is_han(word[at + 1])}
    return [*pairs.values(), *(token for at, token in enumerate(word) if at not in pairs and at - 1 not in pairs)]


def measure_of(token: str) -> tuple[str, Decimal] | None:
    """A weight in grams, or a capacity in millilitres."""
    if match := re.fullmatch(r"(\d+(?:\.\d+)?)([a-z]+)", token):
        for measure, units in _MEASURES.items():
            if match[2] in units:
                return measure, Decimal(match[1]) * Decimal(units[match[2]])
    return None


def with_plain_figures(cell: str) -> str:
    """1,320 g as 1320 g, and 1,5 l as 1.5 l. It is not for sentences, in which a comma may part two numbers."""
    whole = _THOUSANDS.sub(lambda figure: re.sub(r"\D", "", figure[0]), normal(cell))
    return re.sub(rf"^(\D*\d+),(?=\d+ ?(?:{unit_words()})(?![a-z]))", r"\1.", whole)


def source(name: str) -> str:
    return f"(?:{'|'.join(filter(None, (pack.CUES[name] for pack in _PACKS)))})"


@cache
def cue(name: str) -> re.Pattern[str]:
    return re.compile(source(name), re.ASCII)


def unit_words() -> str:
    return "|".join(_UNITS[unit] for units in _MEASURES.values() for unit in units)


@lru_cache(1024)
def facet_of(header: str) -> str | None:
    """The kind of attribute that a column holds, if the packs know it."""
    name = re.sub(r"\(.*|[ _-](?:en|zh|cn)$", "", normal(header)).strip()
    return next((facet for p in _PACKS for facet, (_, named, _) in p.FACETS.items() if re.fullmatch(named, name)), None)


def facet_label(facet: str, language: str) -> str:
    return (zh.FACETS if language.startswith("zh") else en.FACETS)[facet][0]


def facets_asked(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    for pack in _PACKS:
        for facet, (_, _, asked) in pack.FACETS.items():
            yield from ((facet, match) for match in re.finditer(asked, text, re.ASCII))


@cache
def fillers() -> frozenset[Word]:
    return frozenset(word_of(word) for pack in _PACKS for word in pack.FILLER.split())


@cache
def trims() -> tuple[Word, ...]:
    return tuple(word_of(word) for pack in _PACKS for word in pack.TRIMS.split(","))


@cache
def parts() -> tuple[Word, ...]:
    return tuple(word_of(word) for pack in _PACKS for word in pack.PARTS.split(","))


@cache
def meanings() -> dict[Word, Meaning]:
    """A word that several lines have takes the last one's sort. In Chinese it means what any of them does."""
    lines: dict[tuple[Sort | None, Word], list[Word]] = {}
    for pack in _PACKS:
        lists: dict[Sort | None, str] = {
            None: f"{pack.SYNONYMS};{pack.ANIMALS}",
            "goods": pack.GOODS,
            "quality": pack.QUALITIES,
            "size": pack.SIZES,
            "colour": pack.COLOURS,
        }
        for sort, listed in lists.items():
            for line in listed.split(";"):
                words = [word_of(word) for word in line.split(",")]
                lines.setdefault((sort, words[0]), []).extend(words)
    in_english = {word_of(word) for word in re.split("[,;]", f"{en.SYNONYMS};{en.ANIMALS}")}
    found: dict[Word, Meaning] = {}
    for (sort, first), words in lines.items():
        for word in words:
            if is_han(word[-1]):
                same = [*(found[word].words if word in found else ()), *words]
            elif sort:
                same = words
            else:  # a pot and a saucepan are each a 汤锅, and yet differ
                is_shared = word in in_english and first in in_english
                same = [each for each in words if is_han(each[-1]) or (is_shared and each in in_english)]
            found[word] = Meaning(sort, tuple(dict.fromkeys(same)))
    return found


@cache
def animals() -> frozenset[Word]:
    return frozenset(word_of(word) for pack in _PACKS for word in re.split("[,;]", pack.ANIMALS))


def alike(word: Word) -> tuple[Word, ...]:
    """The word first, then those that mean the same."""
    meaning = meanings().get(word)
    return tuple(dict.fromkeys([word, *(meaning.words if meaning else ())]))


def forms(word: Word) -> list[Word]:
    """Those that mean the same, with their other endings: a dog that chews is a chewer. Not all are real words."""
    found = list(alike(word))
    for *rest, last in alike(word):
        if last.isascii() and last.isalpha():
            ending = next((end for end in en.ENDINGS if last.endswith(end) and _is_root(last, end)), "")
            root = last.removesuffix(ending)
            doubled = root[:-1] if ending and root[-1] == root[-2] else root + root[-1]
            found += [(*rest, stem + end) for stem in (root, doubled) for end in en.ENDINGS if len(stem + end) > 4]
            found += [(*rest, min(root, doubled, key=len)), (*rest, root)]
    return list(dict.fromkeys(found))


def _is_root(word: str, ending: str) -> bool:
    """Whether enough is left without the ending: "care" is no form of "car"."""
    return len(word) - len(ending) >= (3 if ending == "ing" else 4)


def sort_of(word: Word) -> Sort | None:
    meaning = meanings().get(word)
    return meaning.sort if meaning else None
