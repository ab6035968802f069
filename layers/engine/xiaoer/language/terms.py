"""The terms by which a question meets a passage."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from Stemmer import Stemmer

from xiaoer.base.text import HAN, bare, fold
from xiaoer.language.en import search as english
from xiaoer.language.glossary import CASES, trade_meanings
from xiaoer.language.normal import has_chinese, normal
from xiaoer.language.zh import search as chinese

_RUN = re.compile(rf"([{HAN}]+)|([^\W_{HAN}]+)")
_HAN = re.compile(f"[{HAN}]")
_NOT = re.compile(r"\b(do|does|did)n'?t\b")
_CLITIC = re.compile(r"'(?:s|re|ve|ll|d|m)\b|\b[a-z]{2,6}n't\b")
_FILLER_WORDS = frozenset(english.FILLER.split())
_FILLER_CHINESE = re.compile(chinese.FILLER)
_TRADE = 1.5  # a meaning outweighs a word, since the word that it was said in seldom matches
_FILLER, _MEANING, _WHOLE = "~", "=", "?"  # how such a term starts


class Glossary:
    """Finds the phrases that it knows in a text, and gives a term for each thing that they mean."""

    def __init__(self, meanings: Mapping[str, Sequence[str]]) -> None:
        self._starting: dict[str, list[tuple[list[str], list[str]]]] = {}
        for phrase, names in meanings.items():
            if atoms := _atoms(phrase):
                self._starting.setdefault(atoms[0], []).append((atoms, [_MEANING + name for name in names]))
        for phrases in self._starting.values():
            phrases.sort(key=lambda each: -len(each[0]))

    @classmethod
    def of_synonyms(cls, groups: Sequence[Sequence[str]]) -> "Glossary":
        """A shop's own. A word also means whatever the others of its group mean in the trade."""
        meanings: dict[str, list[str]] = {}
        for number, group in enumerate(groups):
            known = {word: {term[1:] for term in _TRADE_WORDS.meant(_atoms(word))} for word in group}
            for word in group:
                meanings.setdefault(word, []).extend(
                    [f"#{number}", *sorted(set().union(*known.values()) - known[word])]
                )
        return cls(meanings)

    def meant(self, atoms: list[str]) -> Iterator[str]:
        """The longest phrase wins: a discount code is a coupon, and no discount."""
        place = 0
        while place < len(atoms):
            phrases = self._starting.get(atoms[place], ())
            phrase, found = next(
                (each for each in phrases if atoms[place : place + len(each[0])] == each[0]), ([""], [])
            )
            yield from found
            place += len(phrase)


def terms(text: str, synonyms: Glossary | None = None) -> list[str]:
    """English words by their stems, Chinese as characters and pairs, and the meanings of the words in a glossary."""
    found: list[str] = []
    atoms: list[str] = []
    for run, word in _runs(text):
        atoms += [_stem(word)] if word else run
        found += [_FILLER + word if word in _FILLER_WORDS else atoms[-1]] if word else _chinese_terms(run)
    return [*found, *_TRADE_WORDS.meant(atoms), *(synonyms.meant(atoms) if synonyms else ())]


def whole(question: str) -> str:
    """The term that only this very question has."""
    return _WHOLE + bare(_simplified(question)).replace(" ", "")


def is_filler(term: str) -> bool:
    return term.startswith(_FILLER)


def is_meaning(term: str) -> bool:
    return term.startswith(_MEANING)


def is_subject(term: str) -> bool:
    """Whether it says what a question is about, as "coffee" does and "sell" does not."""
    return not is_filler(term) and term not in _LIGHT


def worth(term: str) -> float:
    """In English words. A Chinese word is found three times over: as two characters and as a pair."""
    share = (
        _TRADE
        if term.startswith(_MEANING)
        else 1
        if not _HAN.match(term[-1:])
        else 0.5
        if len(term.removeprefix(_FILLER)) == 2
        else 0.3
    )
    return share * (0.1 if is_filler(term) else 0.4 if term in _LIGHT else 1)


def is_chinese(text: str) -> bool:
    """Chinese quotes English names freely, and English seldom does the reverse."""
    runs = _RUN.findall(text)
    return sum(len(run) for run, _ in runs) > sum(word.isalpha() for _, word in runs) / 2


def _chinese_terms(run: str) -> Iterator[str]:
    filler = {place for each in _FILLER_CHINESE.finditer(run) for place in range(*each.span())}
    for place, character in enumerate(run):
        yield _FILLER + character if place in filler else character
        if place:
            yield _FILLER * (place in filler or place - 1 in filler) + run[place - 1 : place + 1]


def _runs(text: str) -> list[tuple[str, str]]:
    """Each is a run of Chinese, or else a word."""
    plain = fold(_simplified(text)).replace("% off", " percent off")
    return _RUN.findall(_CLITIC.sub(" ", _NOT.sub(r"\1 not", plain)))


def _simplified(text: str) -> str:
    return normal(text) if has_chinese(text) else text


def _atoms(phrase: str) -> list[str]:
    return [atom for run, word in _runs(phrase) for atom in ([_stem(word)] if word else run)]


@lru_cache(50_000)
def _stem(word: str) -> str:
    return str(Stemmer("english", 0).stemWord(word))  # a stemmer of its own, as threads may not share one


_LIGHT = {*map(_stem, f"{english.LIGHT} {chinese.LIGHT}".split()), _MEANING + "duration", _MEANING + "order"}
CASE_TERMS = tuple(_MEANING + case for case in CASES)
_TRADE_WORDS = Glossary(trade_meanings())
