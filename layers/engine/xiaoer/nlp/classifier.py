"""The intent classifier as it is served: numpy alone, over weights that the compiler trained."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from xiaoer.base.text import fold
from xiaoer.nlp.acts import Acts
from xiaoer.nlp.encoder import Encoder
from xiaoer.nlp.features import Encoders, Floats, Integers, Likeness, Meanings, Spelling, is_chinese
from xiaoer.nlp.topics import Library
from xiaoer.nlp.typos import Typos

ABOUT, ARRAYS = "classifier.json", "classifier.npz"
_LONGEST = 1000  # characters that are read
_NEAREST_IN_RANK = 0.15  # one close example settles a near tie


@dataclass(frozen=True)
class Guess:
    label: str
    confidence: float  # from 0 to 1: `fit` times `similarity`
    similarity: float  # to the class's nearest example
    fit: float  # 0 for the average class, and about 1 for the class's own examples
    topic: str | None = None


@dataclass(frozen=True)
class Thresholds:
    act: float
    ask: float


def confidences(fits: Floats, nearest: Floats) -> Floats:
    product: Floats = fits.clip(0, 1) * nearest.clip(0, 1)
    return product


def nearest_in_class(similarity: Floats, first_example: Integers) -> Floats:
    nearest: Floats = np.maximum.reduceat(similarity, first_example, axis=-1)
    return nearest


class Classifier:
    def __init__(self, folder: Path, encoder: Encoder | None = None) -> None:
        about = json.loads((folder / ABOUT).read_bytes())
        with np.load(folder / ARRAYS, allow_pickle=False) as arrays:
            self._arrays = dict(arrays)
        columns = {gram: column for column, gram in enumerate(about["grams"])}
        self._spelling = Spelling(columns, self._arrays["idf"], about["unseen_idf"])
        self.encoders = Encoders.of_bot(folder, encoder or Encoder.of_bot(folder))
        self._meanings = Meanings(self._arrays["centres"], self._arrays.pop("views")) if self.encoders else None
        english = self.encoders.english if self.encoders else None
        # The English encoder has a piece of its own for every common word, so it serves as a dictionary.
        self._typos = Typos(about["words"], lambda word: english.count_tokens(word) == 1) if english else None
        self._acts = Acts(folder, self.encoders)
        self._folder, self._library = folder, cache(self._read_library)
        self._own_examples: str = about["own_examples"]
        self.labels: list[str] = about["labels"]
        self.thresholds = Thresholds(**about["thresholds"])

    def acts(self, text: str) -> dict[str, float]:
        """The log-odds of each thing that a clause may do. It shares the encoder's work with `rank`."""
        return self._acts.log_odds(self._mended(text))

    def topics(self, text: str) -> dict[str, float]:
        """The chance of each built-in topic. Empty if the bot has them off."""
        return self._chances("topics", text)

    def subjects(self, text: str) -> dict[str, float]:
        """The chance of each class of the packs' subjects.yaml. Empty if the bot has topics off."""
        return self._chances("subjects", text)

    def matters(self, text: str) -> dict[str, float]:
        """The chance of each class of the packs' matters.yaml. Empty if the bot has topics off, or no encoder."""
        return self._chances("matters", text)

    def has_seen(self, words: str) -> bool:
        """Whether the bot's own examples hold these words."""
        return words in self._own_examples

    def rank(self, text: str, limit: int = 5) -> list[Guess]:
        """The text is as `Clause.masked` gives it."""
        likeness = self._likeness(self._mended(text))
        fits = likeness.kernel[0] @ self._arrays["weights"]
        nearest = nearest_in_class(likeness.similarity[0], self._arrays["first_example"]).clip(0, 1)
        confidence = confidences(fits, nearest)
        best = np.argsort(-(fits + _NEAREST_IN_RANK * nearest), kind="stable")[:limit]
        figures = np.stack([confidence, nearest, fits], axis=1)[best].tolist()
        return [Guess(self.labels[index], *row) for index, row in zip(best, figures, strict=True)]

    def _chances(self, name: str, text: str) -> dict[str, float]:
        library = self._library(name)
        return library.chances(self._mended(text)) if library else {}

    def _read_library(self, name: str) -> Library | None:
        weights = self._folder / f"{name}.npz"
        return Library(weights, self.encoders) if weights.exists() else None

    def _mended(self, text: str) -> str:
        folded = fold(text[:_LONGEST])[:_LONGEST]  # a ligature may unfold to many characters
        return self._typos.mended(folded) if self._typos else folded

    def _likeness(self, text: str) -> Likeness:
        starts, examples, values = (self._arrays[name] for name in ("starts", "examples", "values"))
        columns, weights = self._spelling.of(text)
        counts = starts[columns + 1] - starts[columns]
        places = np.repeat(starts[columns] - counts.cumsum() + counts, counts) + np.arange(counts.sum())
        products = values[places] * np.repeat(weights, counts)
        spelling = np.bincount(examples[places], products, len(self._arrays["weights"])).astype(np.float32)[None]
        if self.encoders and self._meanings:
            foreign = self._arrays["foreign"][int(is_chinese(text))]
            return self._meanings.compare([text], self.encoders.views(text)[None], spelling, foreign)
        return Likeness.in_spelling(spelling)
