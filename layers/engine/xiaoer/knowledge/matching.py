"""How well a question matches each of the likeliest passages, by its words and by its meaning."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from xiaoer.knowledge.entries import MAX_UNITS
from xiaoer.knowledge.pieces import likeness
from xiaoer.knowledge.store import Store, unit_length
from xiaoer.language.terms import is_chinese, is_filler, is_meaning, terms, whole, worth

if TYPE_CHECKING:
    from xiaoer.nlp.encoder import Encoder

Numbers = NDArray[np.floating]
_BY_WORDS, _BY_MEANING = 30, 100  # passages that each way puts forward; the second way is the rougher
_UNSEEN_PASSAGES = 20  # assumed beside the real ones, so that in a tiny folder a word of every passage still counts
_UNSEEN_PIECES = 3  # likewise, for the rarity of a word piece
_DOUBT = 0.5  # added to a question's weight: matching its only word proves less than matching all of five
_MAX_TERMS = 200
_LOOKED_INTO = 12  # passages in the other language, whose word pieces are compared. In its own, that adds nothing
# What is known of each passage. None is relative to other passages, so it means the same in a folder of any size.
SIGNS = ("bm25", "coverage", "unit_similarity", "similarity", "unit_likeness", "likeness")


@dataclass(frozen=True)
class Question:
    text: str
    encoder: "Encoder | None" = None

    @cached_property
    def vector(self) -> Numbers | None:
        return self.encoder.encode([self.text])[0] if self.encoder else None


@dataclass(frozen=True)
class Matches:
    weight: float  # of the question, where a word that one passage holds weighs 1
    unknown: float  # the share of that weight which no passage holds
    passages: NDArray[np.intp]
    exact: NDArray[np.bool_]  # it answers this very question
    signs: Numbers  # a row for each passage, and a column for each of SIGNS
    lacking: Numbers  # for each passage, the weight of the question's glossary meanings that it does not hold
    starts: NDArray[np.intp]  # of each passage's units in `unit_scores`, and their end
    unit_scores: Numbers


def match(store: Store, question: Question, allowed: NDArray[np.bool_]) -> Matches:
    asked, vector = list(dict.fromkeys(terms(question.text, store.synonyms)))[:_MAX_TERMS], question.vector
    *postings, verbatim = store.postings([*asked, whole(question.text)])
    weights = np.array([worth(term) for term in asked], np.float32) * _rarity(store, postings)
    total = float(weights.sum()) + _DOUBT
    unknown = sum(float(weight) for at, weight in zip(postings, weights, strict=True) if at.start == at.stop) / total
    telling = [(at, weight) for term, at, weight in zip(asked, postings, weights, strict=True) if not is_filler(term)]
    passages = _shortlist(store, [*telling, (verbatim, weights.sum() + 1)], vector, allowed)
    strengths, places = _look_up(store, [*postings, verbatim], passages)

    units, starts = _ranges(store.unit_starts, passages)
    owners = np.repeat(np.arange(len(passages)), np.diff(starts))
    positions = np.arange(starts[-1]) - starts[owners]
    held = places[:-1, owners] >> np.minimum(positions, MAX_UNITS - 1).astype(np.uint32) & 1
    unit_scores = weights @ held.astype(np.float32) / total
    signs = np.zeros((len(passages), len(SIGNS)))
    signs[:, 0], signs[:, 1] = weights @ strengths[:-1] / total, np.maximum.reduceat(unit_scores, starts[:-1])
    if vector is not None and question.encoder:
        vectors = unit_length(store.vectors[units])
        signs[:, 2] = np.maximum.reduceat(vectors @ vector, starts[:-1])
        signs[:, 3] = unit_length(np.add.reduceat(vectors, starts[:-1])) @ vector
        unit_scores = unit_scores + vectors @ vector
        order = np.argsort(-signs.sum(axis=1))
        best = order[store.chinese[passages[order]] != is_chinese(question.text)][:_LOOKED_INTO]
        if len(best):
            signs[best, 4:] = _by_pieces(store, question.text, question.encoder, passages[best])
    lacking = weights * [is_meaning(term) for term in asked] @ (strengths[:-1] == 0)
    return Matches(total, unknown, passages, strengths[-1] > 0, signs, lacking, starts, unit_scores)


def _ranges(starts: NDArray[np.integer], of: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The numbers of all the parts of these wholes, and where each whole's begin and end among them."""
    sizes = starts[of + 1] - starts[of]
    own = np.concatenate([[0], sizes.cumsum()])
    return np.repeat(starts[of] - own[:-1], sizes) + np.arange(own[-1]), own


def _by_pieces(store: Store, question: str, encoder: "Encoder", passages: NDArray[np.intp]) -> Numbers:
    """How much of the question each passage holds something like: in its best unit, and in all."""
    units, starts = _ranges(store.unit_starts, passages)
    pieces, piece_starts = _ranges(store.piece_starts, units)
    in_units = np.maximum.reduceat(likeness(question, store.pieces[pieces], encoder), piece_starts[:-1], axis=1)
    in_passages = np.maximum.reduceat(in_units, starts[:-1], axis=1)
    rarity = np.log((len(passages) + _UNSEEN_PIECES) / (in_passages.sum(axis=1) + 0.5))
    shares = rarity / (rarity.sum() + _DOUBT)
    return np.stack([np.maximum.reduceat(shares @ in_units, starts[:-1]), shares @ in_passages], axis=1)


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
