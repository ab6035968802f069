"""Ranks the passages that match, and judges whether the best of them answers."""

import json
import math
from collections.abc import Collection
from copy import copy
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from xiaoer.knowledge.entries import Entry
from xiaoer.knowledge.extracts import extract
from xiaoer.knowledge.matching import SIGNS, WIDE, Matches, Question, Reach, match
from xiaoer.knowledge.passages import Passage, Retrieval
from xiaoer.knowledge.store import Store
from xiaoer.language.terms import is_chinese, is_filler, terms, whole, worth

# tests/bench/fit_retrieval.py fits these. The constants under them are guesses.
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS = json.loads(WEIGHTS_FILE.read_bytes())
# What tells whether the best passage answers, beside its own signs.
AGAINST = ("astray", "unknown", "alien", "lacking", "length", "crowd", "matter_unheld", "of_goods", "idle")
EVIDENCE = ("lead", "matched", "meant", *AGAINST, "bias")
_CHANCE = 4  # what some passage usually scores, though none answers
_MAX_LEAD = 4
_MOST_MATCHED = 6
_ONE_MEANING, _SOME_SUBJECT = 1.5, 0.5  # weights
_CROWD = 200  # passages: no folder that the weights were fitted on is larger
_EXACT = 60  # the score for a question that is asked as the shop wrote it. Of several such, the first wins
_OWN_LANGUAGE = 2  # in log-odds: how much likelier a passage in the other language must be
_POINTED_AT = 2  # added to the log-odds when an intent has named the files
_OPENING = 0.7  # added to the score of such a file's first passage, which answers a broad question
_TRANSLATION = 0.75  # the cosine of two passages
_COMPARED = 6


@lru_cache(256)
def _terms_in(text: str) -> frozenset[str]:
    return frozenset(terms(text))


class Search:
    def __init__(self, store: Store, question: Question, documents: Collection[str], reach: Reach = WIDE) -> None:
        self._store, self._question, self._documents = store, question.text, documents
        self._entries: dict[int, Entry] = {}
        self._has_meaning = question.vector is not None
        self._weigh(match(store, question, store.within(documents), reach))
        self._topics = {term for term in self.matches.terms if not is_filler(term)}

    def without_matters(self) -> "Search":
        """As it would be in a bot with no topics, at little further cost."""
        plain, signs = copy(self), self.matches.signs * [not name.startswith("matter") for name in SIGNS]
        plain._weigh(replace(self.matches, signs=signs, agreement=None))
        return plain

    def _weigh(self, found: Matches) -> None:
        self.matches, self._chinese = found, self._store.chinese[found.passages]
        self._weights = WEIGHTS["matters" if found.agreement else "hybrid" if self._has_meaning else "lexical"]
        self.across = self._chinese != is_chinese(self._question)  # languages, where few words can match
        same, across = (found.signs @ list(self._weights[way]["score"].values()) for way in ("same", "across"))
        openings = np.isin(found.passages, self._store.openings(self._documents))
        self.scores = np.where(found.exact, _EXACT, np.where(self.across, across, same)) + _OPENING * openings

    def retrieve(self, language: str | None, limit: int) -> Retrieval:
        own = self._chinese == (language.startswith("zh") if language else is_chinese(self._question))
        own_odds, other_odds = self._odds(own), self._odds(~own)
        is_pointed = bool(self._documents) and own.any() and (own_odds + _POINTED_AT > 0 or other_odds <= 0)
        # Their own language goes first, even if "return policy 是什么" shares more words with the English.
        is_own_first = own_odds > 0 or is_pointed or own_odds + _OWN_LANGUAGE > other_odds or self._is_translated(own)
        if self.matches.exact[~own].any() and not self.matches.exact[own].any():
            is_own_first = False
        first, odds = (own, own_odds) if is_own_first else (~own, other_odds)
        # Scores across languages are on a scale of their own, so the second language's are put under the first's best.
        excess = max(self.scores[~first].max(initial=0) - self.scores[first].max() + 1, 0)
        scores = self.scores + first * excess
        order = np.argsort(-scores, kind="stable")[:limit]
        answered = self._answers(order[0], odds)
        order = order[(self.scores[order] > 0) | (answered and bool(self._documents))]
        entries = [self._entry(place) for place in order]
        passages = [
            Passage(source=entry.source, title=entry.title, text=entry.text, score=round(float(scores[place]), 3))
            for place, entry in zip(order, entries, strict=True)
        ]
        answer = extract(entries[0], self._unit_scores(order[0])) if answered else ""
        return Retrieval(answered, passages, answer, round(odds, 3), bool(self.matches.agreement))

    def evidence(self, among: NDArray[np.bool_]) -> tuple[int, list[float]]:
        """The best of these, which share a language: a translation or a copy of a passage is no rival to it."""
        places = np.flatnonzero(among)
        order = places[np.argsort(-self.scores[places], kind="stable")[:_COMPARED]]
        score = float(self.scores[order[0]])
        rivals = (
            float(self.scores[place])
            for place in order[1:]
            if self.scores[place] < max(score - _MAX_LEAD, _CHANCE) or not self._are_alike(order[0], place)
        )
        lead = min(max(score - max(next(rivals, 0), _CHANCE), 0), _MAX_LEAD)
        best, found = order[0], self.matches
        matched = math.log1p(min(found.weight * found.signs[best, 0], _MOST_MATCHED))  # in words, not as a share
        # A long passage, or one among many, more easily matches by chance.
        length, crowd = math.log(found.starts[best + 1] - found.starts[best]), math.log(min(self._store.count, _CROWD))
        meant, alien = min(found.meant[best], _ONE_MEANING), min(found.alien, _ONE_MEANING)
        astray = found.unknown * max(1 - found.subject[best] / _SOME_SUBJECT, 0)  # it asks about something else
        astray *= max(1 - found.signs[best, SIGNS.index("matter_likeness")], 0)
        against = [astray, found.unknown, alien, min(found.lacking[best], 3), length, crowd]
        agreed = found.agreement
        against += [agreed.unheld, agreed.of_goods, agreed.idle[found.passages[best]]] if agreed else [0, 0, 0]
        return best, [*found.signs[best], lead, matched, meant, *against, 1]

    def _odds(self, among: NDArray[np.bool_]) -> float:
        if not among.any():
            return -math.inf
        best, evidence = self.evidence(among)
        weights = self._weights["across" if self.across[best] else "same"]["odds"]
        return float(np.dot(evidence, list(weights.values()))) + _EXACT * bool(self.matches.exact[best])

    def _is_translated(self, own: NDArray[np.bool_]) -> bool:
        """Whether the other language's best passage is in their own too, where it has been judged more surely."""
        if self.matches.gists is None or not own.any():
            return False
        cosines = self.matches.gists[~own] @ self.matches.gists[own].T
        best, nearest = self.scores[~own].argmax(), cosines.max(axis=1)
        is_mutual = cosines[:, cosines[best].argmax()].max() == nearest[best]
        # The encoder misses some translations, so it is enough that most of the others have one.
        return bool(is_mutual and max(nearest[best], np.sort(nearest)[(len(nearest) - 1) // 2]) >= _TRANSLATION)

    def _are_alike(self, first: int, second: int) -> bool:
        one, other = (_terms_in(f"{entry.title} {entry.text}") for entry in map(self._entry, (first, second)))
        return one is other or len(one & other) >= 0.75 * len(one | other)

    def _answers(self, best: int, odds: float) -> bool:
        if not self._documents:
            # "ok" and 可以吗 are about nothing, however like a passage the encoder finds them.
            return bool(self.matches.exact[best]) or (odds > 0 and bool(self._topics))
        return odds + _POINTED_AT > 0 or self._is_expected()

    def _is_expected(self) -> bool:
        """Whether it is much like the examples of the intents that point at these files."""
        examples = [example for source in self._documents for example in self._store.examples.get(source, ())]
        known = set(terms("\n".join(examples), self._store.synonyms)) & self._topics
        is_alike = sum(map(worth, known)) >= 0.5 * sum(map(worth, self._topics))
        return is_alike or whole(self._question) in map(whole, examples)

    def _entry(self, place: int) -> Entry:
        if place not in self._entries:
            self._entries[place] = self._store.entry(int(self.matches.passages[place]))
        return self._entries[place]

    def _unit_scores(self, place: int) -> list[float]:
        scores: list[float] = self.matches.unit_scores[slice(*self.matches.starts[place : place + 2])].tolist()
        return scores
