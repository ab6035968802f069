"""How well a question matches each of the likeliest passages, by its words and by its meaning."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from xiaoer.knowledge.entries import MAX_UNITS
from xiaoer.knowledge.matters import Agreement, agreement
from xiaoer.knowledge.pieces import Pieces
from xiaoer.knowledge.store import IN_TITLE, Store, rarity, unit_length
from xiaoer.language.terms import CASE_TERMS, is_filler, is_meaning, is_subject, terms, whole, worth

if TYPE_CHECKING:
    from xiaoer.nlp.encoder import Encoder

Numbers = NDArray[np.floating]
_UNSEEN = 3  # passages that are assumed beside the real ones, for the rarity of a word piece
_DOUBT = 0.5  # added to a question's weight: matching its only word proves less than matching all of five
_MAX_TERMS = 200
# What is known of each passage, by its words, its meaning and its matters. Each means the same in a folder of any size.
SIGNS = (
    "bm25", "coverage", "title", "lacks", "special",
    "unit_similarity", "similarity", "unit_likeness", "likeness",
    "matter_likeness", "matter_held",
)  # fmt: skip
_ROUGHLY = np.array([1, 0.5, 0, 0, 0, 2, 1, 0, 0, 1, 0])  # their weights, in choosing the passages to look into


@dataclass(frozen=True)
class Reach:
    """How many passages are considered."""

    by_words: int
    by_meaning: int  # this way is the rougher
    by_pieces: int  # the best of those in each language


WIDE = Reach(30, 100, 20)


@dataclass(frozen=True)
class Question:
    text: str
    encoder: "Encoder | None" = None
    matters: Mapping[str, float] = field(default_factory=dict)  # the chance of each

    @cached_property
    def vector(self) -> Numbers | None:
        return self.encoder.encode([self.text])[0] if self.encoder else None

    @cached_property
    def pieces(self) -> Pieces | None:
        return Pieces(self.encoder.read(self.text)) if self.encoder else None


@dataclass(frozen=True)
class Matches:
    terms: list[str]  # of the question
    weight: float  # of the question, where a word that one passage holds weighs 1
    unknown: float  # the share of that weight which no passage holds
    alien: float  # the weight of its glossary meanings that no passage holds
    passages: NDArray[np.intp]
    exact: NDArray[np.bool_]  # it answers this very question
    signs: Numbers  # a row for each passage, and a column for each of SIGNS
    subject: Numbers  # for each passage, the weight of the question's subject that it holds
    meant: Numbers  # and of the question's glossary meanings
    lacking: Numbers  # and of those that it does not
    starts: NDArray[np.intp]  # of each passage's units in `unit_scores`, and their end
    unit_scores: Numbers
    gists: Numbers | None  # a vector for each passage
    agreement: Agreement | None  # with every passage of the store


def match(store: Store, question: Question, allowed: NDArray[np.bool_], reach: Reach) -> Matches:
    asked = list(dict.fromkeys(terms(question.text, store.synonyms)))[:_MAX_TERMS]
    other_cases = [term for term in CASE_TERMS if term not in asked]
    count, postings = len(asked), store.postings([*asked, *other_cases, whole(question.text)])
    holding = np.array([at.stop - at.start for at in postings[:count]])
    weights = np.array([worth(term) for term in asked], np.float32) * rarity(holding, store.count)
    meanings, total = weights * [is_meaning(term) for term in asked], float(weights.sum()) + _DOUBT
    telling = [(postings[place], weights[place]) for place, term in enumerate(asked) if not is_filler(term)]
    passages = _shortlist(store, [*telling, (postings[-1], weights.sum() + 1)], question.vector, allowed, reach)
    agreed = agreement(store.matters, question.matters, allowed) if store.matters and question.matters else None
    if agreed:
        among = np.flatnonzero(allowed)
        passages = np.union1d(passages, _least(-agreed.signs[among, 0], among, reach.by_pieces))
    strengths, places = _look_up(store, postings, passages)
    chinese, in_title = store.chinese[passages], places >= IN_TITLE

    units, starts = _ranges(store.unit_starts, passages)
    owners = np.repeat(np.arange(len(passages)), np.diff(starts))
    positions = np.arange(starts[-1]) - starts[owners]
    held = places[:count, owners] >> np.minimum(positions, MAX_UNITS - 1).astype(np.uint32) & 1
    unit_scores = weights @ held.astype(np.float32) / total
    meant, lacking = meanings @ (strengths[:count] > 0), meanings @ (strengths[:count] == 0)
    signs, gists = np.zeros((len(passages), len(SIGNS))), None
    signs[:, 0], signs[:, 1] = weights @ strengths[:count] / total, np.maximum.reduceat(unit_scores, starts[:-1])
    signs[:, 2], signs[:, 3] = weights @ in_title[:count] / (store.title_weights[passages] + _DOUBT), -lacking / total
    signs[_needlessly_special(np.logical_or.reduce(in_title[count:-1]), meant, chinese), 4] = -1
    signs[:, 9:] = agreed.signs[passages] if agreed else 0
    if question.vector is not None and question.pieces:
        vectors = unit_length(store.vectors.take(units, axis=0))
        similarities, gists = vectors @ question.vector, unit_length(_sums(vectors, starts))
        signs[:, 5], signs[:, 6] = np.maximum.reduceat(similarities, starts[:-1]), gists @ question.vector
        unit_scores = unit_scores + similarities
        order = np.argsort(-signs @ _ROUGHLY)
        for best in filter(len, (order[chinese[order] == language][: reach.by_pieces] for language in (False, True))):
            signs[best, 7:9] = _by_pieces(store, question.pieces, passages[best])
    unknown, alien = float(weights @ (holding == 0)) / total, float(meanings @ (holding == 0))
    exact, subject = strengths[-1] > 0, weights * [is_subject(term) for term in asked] @ (strengths[:count] > 0)
    return Matches(
        asked,
        total,
        unknown,
        alien,
        passages,
        exact,
        signs,
        subject,
        meant,
        lacking,
        starts,
        unit_scores,
        gists,
        agreed,
    )


def _needlessly_special(special: NDArray[np.bool_], meant: Numbers, chinese: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Those about a case that the question does not bring up, if a general passage holds as much of its meaning."""
    general = np.where(chinese, meant[chinese & ~special].max(initial=0), meant[~chinese & ~special].max(initial=0))
    found: NDArray[np.bool_] = special & (meant > 0) & (general >= meant)
    return found


def _sums(vectors: Numbers, starts: NDArray[np.intp]) -> Numbers:
    """Of each passage's units. It is several times as fast as `np.add.reduceat` down the rows."""
    sums, sizes = vectors[starts[:-1]], np.diff(starts)
    for place in range(1, sizes.max()):
        longer = np.flatnonzero(sizes > place)
        sums[longer] += vectors[starts[longer] + place]
    return sums


def _ranges(starts: NDArray[np.integer], of: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The numbers of all the parts of these wholes, and where each whole's begin and end among them."""
    sizes = starts[of + 1] - starts[of]
    own = np.concatenate([[0], sizes.cumsum()])
    return np.repeat(starts[of] - own[:-1], sizes) + np.arange(own[-1]), own


def _by_pieces(store: Store, pieces: Pieces, passages: NDArray[np.intp]) -> Numbers:
    """How much of the question each passage holds something like: in its best unit, and in all."""
    units, starts = _ranges(store.unit_starts, passages)
    marks, mark_starts = _ranges(store.mark_starts, units)
    in_units = pieces.likeness(store.marks.take(marks, axis=0), mark_starts)
    in_passages = np.maximum.reduceat(in_units, starts[:-1], axis=1)
    weights = pieces.weights * np.log((len(passages) + _UNSEEN) / (in_passages.sum(axis=1) + 0.5))
    shares = weights / (weights.sum() + _DOUBT)
    return np.stack([np.maximum.reduceat(shares @ in_units, starts[:-1]), shares @ in_passages], axis=1)


def _shortlist(
    store: Store,
    terms: list[tuple[slice, np.float32]],
    vector: Numbers | None,
    allowed: NDArray[np.bool_],
    reach: Reach,
) -> NDArray[np.intp]:
    if np.count_nonzero(allowed) <= reach.by_words + reach.by_meaning:
        return np.flatnonzero(allowed)
    holders = np.concatenate([store.holders[at] for at, _ in terms])
    scores = np.bincount(holders, np.concatenate([store.strengths[at] * weight for at, weight in terms]), store.count)
    matching = np.flatnonzero((scores > 0) & allowed)
    found = [_least(-scores[matching], matching, reach.by_words), allowed.argmax(axis=0, keepdims=True)]
    if vector is not None:
        among = np.flatnonzero(allowed)
        found.append(_least(store.distances(vector)[among], among, reach.by_meaning))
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
