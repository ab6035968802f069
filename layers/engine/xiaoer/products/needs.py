"""Finds products by what they are for, in the words of their own text."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from xiaoer.products import words
from xiaoer.products.indexing import Field
from xiaoer.products.store import NO_ROWS, Rows, Store, among, both, either, less
from xiaoer.products.wording import Term
from xiaoer.products.words import Word, is_han

_LABELS = (Field.NAME, Field.CATEGORY, Field.ATTRIBUTE)
_NEARLY = 0.7  # of the best score


def speaking_of(store: Store, term: Term) -> Rows:
    """The tag "grain-free" does not speak of grain. What a description denies was never indexed."""
    ways = list(_ways_to_say(term.word))
    labelled = either(store.with_word(field, word) for word in ways for field in _LABELS)
    described = (store.with_word(Field.DESCRIPTION, word) for word in ways)
    return either([less(labelled, store.free_of(term.word)), *described])


def meeting(store: Store, needs: Sequence[Term], rows: Rows) -> Rows:
    """Those that speak of the most needs. A word that few products have counts for more."""
    lists = [speaking_of(store, term) for term in needs if term.word not in words.animals()]
    lists = [having for having in lists if 0 < len(having) < len(store.owners)]  # the shop's own name tells nothing
    rows = both(rows, either(lists))
    if not len(rows):
        return NO_ROWS
    scores = np.zeros(len(rows))
    for having in lists:
        scores += among(rows, having) * math.log(1 + len(store.owners) / len(having))
    nearest: Rows = rows[scores >= _NEARLY * scores.max()]
    return nearest


def for_animal(store: Store, animal: Word, pool: Rows) -> Rows:
    """Where no product is for any animal, as among tents, all will do."""
    labelled = both(pool, either(store.with_word(field, each) for each in words.animals() for field in _LABELS))
    described = less(both(pool, store.with_meaning(animal, Field.DESCRIPTION)), labelled)
    return either([both(pool, store.with_meaning(animal, *_LABELS)), described]) if len(labelled) else pool


def _ways_to_say(word: Word) -> Iterator[Word]:
    """Chinese that no list knows may be several words, so any two of its characters will do."""
    yield from words.forms(word)
    if word not in words.meanings() and all(map(is_han, word)):
        yield from (word[at : at + 2] for at in range(len(word) - 1))
