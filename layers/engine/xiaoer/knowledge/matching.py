"""How well a question matches each of the likeliest passages, by its words and by its meaning."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xiaoer.knowledge.entries import MAX_UNITS
from xiaoer.knowledge.store import Store, unit_length
from xiaoer.language.terms import is_filler, terms, whole, worth

Numbers = NDArray[np.floating]
_BY_WORDS, _BY_MEANING = 30, 100  # passages that each way puts forward; the second way is the rougher
_UNSEEN_PASSAGES = 20  # assumed beside the real ones, so that in a tiny folder a word of every passage still counts
_DOUBT = 0.5  # added to a question's weight: matching its only word proves less than matching all of five
_MAX_TERMS = 200


@dataclass(frozen=True)
class Matches:
    weight: float  # of the question, where a word that one passage holds weighs 1
    passages: NDArray[np.intp]
    exact: NDArray[np.bool_]  # it answers this very question
    bm25: Numbers  # over the question's weight
    similarity: Numbers  # to the mean of its units
    starts: NDArray[np.intp]  # of each passage's units in the two below, and their end
    unit_coverage: Numbers  # the share of the question's weight that the unit holds
    unit_similarity: Numbers

    def best(self, of_units: Numbers) -> Numbers:
        return np.maximum.reduceat(of_units, self.starts[:-1])


def match(store: Store, question: str, vector: Numbers | None, allowed: NDArray[np.bool_]) -> Matches:
    asked = list(dict.fromkeys(terms(question)))[:_MAX_TERMS]
    *postings, verbatim = store.postings([*asked, whole(question)])
    weights = np.array([worth(term) for term in asked], np.float32) * _rarity(store, postings)
    total = float(weights.sum()) + _DOUBT
    telling = [(at, weight) for term, at, weight in zip(asked, postings, weights, strict=True) if not is_filler(term)]
    passages = _shortlist(store, [*telling, (verbatim, weights.sum() + 1)], vector, allowed)
    strengths, places = _look_up(store, [*postings, verbatim], passages)

    sizes = store.unit_starts[passages + 1] - store.unit_starts[passages]
    starts = np.concatenate([[0], sizes.cumsum()])
    owners = np.repeat(np.arange(len(passages)), sizes)
    positions = np.arange(starts[-1]) - starts[owners]
    held = places[:-1, owners] >> np.minimum(positions, MAX_UNITS - 1).astype(np.uint32) & 1
    similarity, unit_similarity = np.zeros(len(passages)), np.zeros(len(owners))
    if vector is not None:
        units = unit_length(store.vectors[store.unit_starts[passages][owners] + positions])
        similarity, unit_similarity = unit_length(np.add.reduceat(units, starts[:-1])) @ vector, units @ vector
    bm25, coverage = weights @ strengths[:-1] / total, weights @ held.astype(np.float32) / total
    return Matches(total, passages, strengths[-1] > 0, bm25, similarity, starts, coverage, unit_similarity)


def _rarity(store: Store, postings: list[slice]) -> Numbers:
    holding = np.array([max(at.stop - at.start, 1) for at in postings], np.float32)
    among = store.count + _UNSEEN_PASSAGES + 1
    found: Numbers = np.log(among / (holding + 0.5)) / np.float32(np.log(among / 1.5))
    return found


def _shortlist(
    store: Store, terms: list[tuple[slice, np.float32]], vector: Numbers | None, allowed: NDArray[np.bool_]
) -> NDArray[np.intp]:
    if np.count_nonzero(allowed) <= _BY_WORDS + _BY_MEANING:
        return np.flatnonzero(allowed)
    holders = np.concatenate([store.holders[at] for at, _ in terms])
    scores = np.bincount(holders, np.concatenate([store.strengths[at] * weight for at, weight in terms]), store.count)
    matching = np.flatnonzero((scores > 0) & allowed)
    found = [_least(-scores[matching], matching, _BY_WORDS), allowed.argmax(axis=0, keepdims=True)]
    if vector is not None:
        among = np.flatnonzero(allowed)
        found.append(_least(store.distances(vector)[among], among, _BY_MEANING))
    return np.unique(np.concatenate(found))


def _least(values: NDArray[np.number], of: NDArray[np.intp], count: int) -> NDArray[np.intp]:
    return of[values.argpartition(count)[:count]] if len(of) > count else of


def _look_up(store: Store, postings: list[slice], passages: NDArray[np.intp]) -> tuple[Numbers, NDArray[np.uint32]]:
    """A row for each term and a column for each passage, without reading the whole of a common term's list."""
    wanted = passages.astype(store.holders.dtype)
    found = np.array([store.holders[at].searchsorted(wanted) + at.start for at in postings])
    inside = found < np.array([[at.stop] for at in postings])
    found *= inside
    holds = inside & (store.holders[found] == wanted)
    return store.strengths[found].astype(np.float32) * holds, store.places[found] * holds
