"""Ranks the passages that match, and judges whether the best of them answers."""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xiaoer.knowledge.entries import Entry
from xiaoer.knowledge.extracts import extract
from xiaoer.knowledge.matching import Numbers, match
from xiaoer.knowledge.passages import Passage, Retrieval
from xiaoer.knowledge.store import Store
from xiaoer.language.terms import is_chinese, is_filler, terms, whole, worth


@dataclass(frozen=True)
class _Weights:
    """Rounded from logistic regressions over articles, FAQs, tiny folders and off-topic messages, in both languages."""

    # A passage's score. No part is relative to other passages, so it means the same in a folder of any size.
    bm25: float
    coverage: float  # by its best unit
    unit_similarity: float
    similarity: float
    # The log-odds that the best passage answers.
    score: float
    lead: float  # over the next best, or over `chance`
    chance: float  # what some passage usually scores, though none answers
    length: float  # of the question
    across: float  # languages, where few words can match
    bias: float


_HYBRID = _Weights(4.5, 2, 7.5, 3.5, score=0.4, lead=0.8, chance=4, length=0.2, across=1.6, bias=-5)
_LEXICAL = _Weights(7.5, 3, 0, 0, score=0.35, lead=0.7, chance=3, length=0.6, across=0.5, bias=-3.3)
_MAX_LEAD = 4
_EXACT = 30  # for a question that is asked as the shop wrote it
_OWN_LANGUAGE = 1  # added to the score of a passage in the customer's language
_POINTED_AT = 2  # added to the log-odds when an intent has named the files
_OPENING = 0.7  # added to the score of such a file's first passage, which answers a broad question
_COMPARED = 6


class Search:
    def __init__(self, store: Store, question: str, vector: Numbers | None, documents: Collection[str]) -> None:
        self._store, self._question, self._documents = store, question, documents
        self._weights = weights = _LEXICAL if vector is None else _HYBRID
        self._matches = found = match(store, question, vector, store.within(documents))
        self._scores = (
            weights.bm25 * found.bm25
            + weights.coverage * found.best(found.unit_coverage)
            + weights.unit_similarity * found.best(found.unit_similarity)
            + weights.similarity * found.similarity
            + _EXACT * found.exact
            + _OPENING * np.isin(found.passages, store.openings(documents))
        )
        self._chinese = store.chinese[found.passages]
        self._topics = {term for term in terms(question) if not is_filler(term)}

    def retrieve(self, language: str | None, limit: int) -> Retrieval:
        own = self._chinese == (language.startswith("zh") if language else is_chinese(self._question))
        own_odds, other_odds = self._odds(own), self._odds(~own)
        scores = self._scores + own * _OWN_LANGUAGE
        is_pointed = bool(self._documents) and own.any() and (own_odds + _POINTED_AT > 0 or other_odds <= 0)
        if (own_odds > 0 or is_pointed) and not self._matches.exact[~own].any():
            # Their own language goes first, even if "return policy 是什么" shares more words with the English.
            scores = scores + own * (scores.max() - scores[own].max() + _OWN_LANGUAGE)
        order = np.argsort(-scores, kind="stable")[:limit]
        answered = self._answers(order[0], own_odds if own[order[0]] else other_odds)
        order = order[(self._scores[order] > 0) | (answered and bool(self._documents))]
        entries = [self._entry(place) for place in order]
        passages = [
            Passage(source=entry.source, title=entry.title, text=entry.text, score=round(float(scores[place]), 3))
            for place, entry in zip(order, entries, strict=True)
        ]
        return Retrieval(answered, passages, extract(entries[0], self._unit_scores(order[0])) if answered else "")

    def _odds(self, among: NDArray[np.bool_]) -> float:
        """For the best of these, which share a language: a translation or a copy of a passage is no rival to it."""
        places = np.flatnonzero(among)
        if not len(places):
            return -math.inf
        order = places[np.argsort(-self._scores[places], kind="stable")[:_COMPARED]]
        weights, score = self._weights, float(self._scores[order[0]])
        rivals = (
            float(self._scores[place])
            for place in order[1:]
            if self._scores[place] < max(score - _MAX_LEAD, weights.chance) or not self._are_alike(order[0], place)
        )
        lead = min(max(score - max(next(rivals, 0), weights.chance), 0), _MAX_LEAD)
        is_across = bool(self._chinese[order[0]]) != is_chinese(self._question)
        length = math.log(self._matches.weight)
        return (
            weights.score * score
            + weights.lead * lead
            + weights.length * length
            + weights.across * is_across
            + weights.bias
        )

    def _are_alike(self, first: int, second: int) -> bool:
        one, other = (set(terms(f"{entry.title} {entry.text}")) for entry in map(self._entry, (first, second)))
        return len(one & other) >= 0.75 * len(one | other)

    def _answers(self, best: int, odds: float) -> bool:
        if not self._documents:
            # "ok" and 可以吗 are about nothing, however like a passage the encoder finds them.
            return bool(self._matches.exact[best]) or (odds > 0 and bool(self._topics))
        return odds + _POINTED_AT > 0 or self._is_expected()

    def _is_expected(self) -> bool:
        """Whether it is much like the examples of the intents that point at these files."""
        examples = [example for source in self._documents for example in self._store.examples.get(source, ())]
        known = set(terms("\n".join(examples))) & self._topics
        is_alike = sum(map(worth, known)) >= 0.5 * sum(map(worth, self._topics))
        return is_alike or whole(self._question) in map(whole, examples)

    def _entry(self, place: int) -> Entry:
        return self._store.entry(int(self._matches.passages[place]))

    def _unit_scores(self, place: int) -> list[float]:
        found = self._matches
        units = slice(*found.starts[place : place + 2])
        scores: list[float] = (found.unit_coverage[units] + found.unit_similarity[units]).tolist()
        return scores
