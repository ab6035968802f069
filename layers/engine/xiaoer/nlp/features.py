"""How alike two messages are: in spelling, and in meaning at several depths of each encoder."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xiaoer.base.text import HAN, fold
from xiaoer.nlp.encoder import Encoder
from xiaoer.nlp.tokens import character_grams

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Integers = NDArray[np.int64]

ENGLISH_FOLDER = "encoder-en"  # in a compiled bot
_HAN = re.compile(f"[{HAN}]")
_LAST_LATIN = 0x24F


class View(NamedTuple):
    """The mean of some of an encoder's layers. Early layers know the words, late ones the gist."""

    start: float  # as shares of its layers
    end: float
    in_kernel: float  # its weight in telling classes apart
    in_similarity: float  # and in telling whether a message is like an example at all


GENERAL_VIEWS = (View(0, 0.2, 0.2, 0.1), View(0.2, 0.65, 0.2, 0.1), View(0.65, 0.85, 0.3, 0.2), View(0.85, 1, 0.3, 0.6))
ENGLISH_VIEWS = (View(0.45, 0.8, 0.55, 0.2), View(0.8, 1, 0.45, 0.8))
_SPELLING_IN_SIMILARITY = 0.3
_FOREIGN_GIST = 0.72  # gist runs higher than the mix that it stands in for
_SPELLING_IN_KERNEL = 0.12
_SHARPNESS = 0.75
_FLOOR_REMOVED = 0.82  # of the kernel between unrelated texts; left in, it draws odd messages to broad classes


@dataclass(eq=False, repr=False)
class Spelling:
    """TF-IDF over character n-grams."""

    columns: dict[str, int]
    idf: Floats
    unseen_idf: float

    def of(self, text: str) -> tuple[Integers, Floats]:
        counts = Counter(character_grams(text))
        known = [gram for gram in counts if gram in self.columns]
        columns = np.array([self.columns[gram] for gram in known], dtype=np.int64)
        weights = np.array([1 + math.log(counts[gram]) for gram in known], dtype=np.float32) * self.idf[columns]
        # Unseen n-grams count towards the length, so a message that is mostly new is not close to anything.
        unseen = (len(counts) - len(known)) * self.unseen_idf**2
        return columns, weights / np.float32(math.sqrt(float(weights @ weights) + unseen) or 1)


class Encoders(NamedTuple):
    general: Encoder
    english: Encoder | None = None  # a second opinion, on text that is in English

    @property
    def id(self) -> str:
        return "-".join(encoder.id for encoder in self if encoder)

    def views(self, text: str) -> Floats:
        """A unit row for each view, or zeros where the view does not apply."""
        words = fold(text)
        rows = _pooled(self.general.layers(words), GENERAL_VIEWS)
        if self.english and is_english(words):
            rows += _pooled(self.english.layers(words), ENGLISH_VIEWS)
        elif self.english:
            rows += [np.zeros_like(rows[0])] * len(ENGLISH_VIEWS)
        return unit(np.stack(rows))

    @classmethod
    def of_bot(cls, compiled: Path, general: Encoder | None) -> "Encoders | None":
        english = compiled / ENGLISH_FOLDER
        return cls(general, Encoder(english) if english.is_dir() else None) if general else None


class Likeness(NamedTuple):
    """Of messages (rows) to examples (columns): near 0 for unrelated texts."""

    kernel: Floats  # tells classes apart
    similarity: Floats  # tells whether a message is like an example at all

    @classmethod
    def in_spelling(cls, spelling: Floats) -> "Likeness":
        return cls(spelling, spelling)


def _gaussian(cosines: Floats) -> Floats:
    """Curved, so that a class can hold several ways of saying a thing."""
    kernel: Floats = (np.exp(_SHARPNESS * cosines) - _FLOOR_REMOVED) / (_SHARPNESS * math.exp(_SHARPNESS))
    return kernel


class Meanings:
    """The examples' views, centred: without what all texts of a script share, unrelated ones score near zero."""

    def __init__(self, centres: Floats, views: NDArray[np.int8]) -> None:
        self.centres = centres  # for texts without and with Chinese
        self._views = views.astype(np.float32)  # by view, then example
        unit(self._views, out=self._views)
        self._applies = views.any(axis=-1).astype(np.float32)
        used = [*GENERAL_VIEWS, *ENGLISH_VIEWS][: len(views)]
        self._in_kernel = np.array([view.in_kernel for view in used], dtype=np.float32)
        self._in_similarity = np.array([view.in_similarity for view in used], dtype=np.float32)

    def compare(self, texts: Sequence[str], views: Floats, spelling: Floats, foreign: Flags | None = None) -> Likeness:
        """`foreign` examples, in another script, are compared by gist alone: they share no words with the text."""
        own = centred(texts, views, self.centres)
        applies = own.any(axis=-1).T.astype(np.float32)
        cosines = own @ self._views.transpose(0, 2, 1)
        lengths = np.sqrt(np.outer(applies @ self._in_kernel, self._in_kernel @ self._applies))
        shared = (applies * self._in_similarity) @ self._applies
        gist = np.tensordot(self._in_similarity, cosines, 1) / np.maximum(shared, 1e-9)
        meaning = np.tensordot(self._in_kernel, cosines, 1) / np.maximum(lengths, 1e-9)
        cosine = meaning + _SPELLING_IN_KERNEL * (spelling - meaning)
        similarity = gist + _SPELLING_IN_SIMILARITY * (spelling - gist)
        if foreign is not None:
            cosine[:, foreign] = similarity[:, foreign] = gist[:, foreign] * _FOREIGN_GIST
        return Likeness(_gaussian(cosine.astype(np.float32)), similarity.astype(np.float32))


def centred(texts: Sequence[str], views: Floats, centres: Floats) -> Floats:
    """From rows by text and view, to rows by view and text."""
    moved = views - centres[[int(is_chinese(text)) for text in texts]]
    return unit(np.where(views.any(axis=-1, keepdims=True), moved, 0)).transpose(1, 0, 2)


def is_english(text: str) -> bool:
    """As far as its letters can tell."""
    return text.isascii() or not any(letter.isalpha() and ord(letter) > _LAST_LATIN for letter in text)


def is_chinese(text: str) -> bool:
    return bool(_HAN.search(text))


def unit(rows: Floats, out: Floats | None = None) -> Floats:
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))[..., None]  # `linalg.norm` would copy the rows twice
    scaled: Floats = np.divide(rows, np.maximum(lengths, 1e-9), out=out)
    return scaled


def _pooled(layers: Floats, views: Sequence[View]) -> list[Floats]:
    ends = [max(1, round(view.end * len(layers))) for view in views]
    return [
        layers[min(round(view.start * len(layers)), end - 1) : end].mean(axis=0)
        for view, end in zip(views, ends, strict=True)
    ]
