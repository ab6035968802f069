"""Tells which matters each passage speaks of."""

import re
from collections.abc import Sequence

import numpy as np

from xiaoer.knowledge.entries import Entry
from xiaoer.knowledge.matters import NO_MATTER, OF_GOODS, Matters
from xiaoer.knowledge.sentences import sentences, size
from xiaoer.language.utterance import masked
from xiaoer.nlp.features import Encoders
from xiaoer.nlp.topics import Library
from xiaoer.tooling.compiler.training.embedding import views_of
from xiaoer.tooling.compiler.training.topics import trained

MOST_PASSAGES = 1000  # as each takes several passes of both encoders
_MOST_PARTS, _SHORTEST = 10, 10
_IN_PASSING = 0.7  # the most that a clause counts for
_PAUSE = re.compile(r"[，；]|[,;]\s")


def matters_of(entries: Sequence[Entry], encoders: Encoders) -> Matters | None:
    if len(entries) > MOST_PASSAGES:
        return None
    library = Library(trained("matters", encoders), encoders)
    passages = [[[masked(text) for text in texts] for texts in (_wholes(each), _parts(each))] for each in entries]
    texts = list({text: None for passage in passages for texts in passage for text in texts})
    chances = dict(zip(texts, map(library.shares, texts, views_of(texts, encoders)), strict=True))
    # Alone, a clause is often misread: "because it is food" seems to be about ingredients, and "if so" about nothing.
    in_passing = _IN_PASSING * ~np.isin(library.labels, [*OF_GOODS, NO_MATTER])
    rows = [
        np.maximum(np.mean(wholes, axis=0), in_passing * np.max(parts, axis=0) ** 2)
        for wholes, parts in ([[chances[text] for text in texts] for texts in passage] for passage in passages)
    ]
    return Matters(library.labels, np.array(rows, np.float16))


def _wholes(entry: Entry) -> list[str]:
    return [*filter(None, [entry.title]), f"{entry.title} {entry.text}"]


def _parts(entry: Entry) -> list[str]:
    clauses = (clause for sentence in sentences(entry.text) for clause in _PAUSE.split(sentence))
    parts = [*entry.questions[1:], *entry.statements, *(clause for clause in clauses if size(clause) >= _SHORTEST)]
    return list(dict.fromkeys(part.strip() for part in parts))[:_MOST_PARTS]
