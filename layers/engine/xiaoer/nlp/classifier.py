"""The intent classifier as it is served: numpy alone, over weights that the compiler trained."""

import json
import math
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from xiaoer.nlp.tokens import character_grams

Vector = NDArray[np.float32]


@dataclass(frozen=True)
class Guess:
    label: str
    confidence: float  # the class's probability times `similarity`
    similarity: float  # to the class's nearest example


@dataclass(frozen=True)
class Thresholds:
    act: float
    ask: float


@dataclass(frozen=True)
class Features:
    """TF-IDF over character n-grams."""

    columns: dict[str, int]
    idf: Vector

    def of(self, text: str) -> tuple[NDArray[np.int64], Vector]:
        counts = Counter(character_grams(text))
        known = [gram for gram in counts if gram in self.columns]
        columns = np.array([self.columns[gram] for gram in known], dtype=np.int64)
        weights = np.array([1 + math.log(counts[gram]) for gram in known], dtype=np.float32) * self.idf[columns]
        # Unseen n-grams count towards the length, so a message that is mostly new is not close to anything.
        unseen = (len(counts) - len(known)) * float(self.idf.mean()) ** 2
        return columns, weights / np.float32(math.sqrt(float(weights @ weights) + unseen) or 1)


class Classifier:
    def __init__(self, folder: Path) -> None:
        about = json.loads((folder / "classifier.json").read_bytes())
        self._arrays = dict(np.load(folder / "classifier.npz", allow_pickle=False))
        self._features = Features({gram: column for column, gram in enumerate(about["grams"])}, self._arrays["idf"])
        self.labels: list[str] = about["labels"]
        self.thresholds = Thresholds(**about["thresholds"])

    def rank(self, text: str, limit: int = 5) -> list[Guess]:
        arrays = self._arrays
        similarities = self._similarities(text)
        # The weights are a combination of the examples, which is far smaller than a dense matrix over n-grams.
        logits = similarities @ arrays["weights"] + arrays["bias"]
        probabilities = np.exp(logits - logits.max())
        nearest = np.maximum.reduceat(similarities, arrays["first_example"])
        confidences = probabilities / probabilities.sum() * nearest
        best = np.argsort(-confidences, kind="stable")[:limit]
        return [Guess(self.labels[index], float(confidences[index]), float(nearest[index])) for index in best]

    def _similarities(self, text: str) -> Vector:
        starts, examples, values = (self._arrays[name] for name in ("starts", "examples", "values"))
        similarities = np.zeros(len(self._arrays["weights"]), dtype=np.float32)
        for column, weight in zip(*self._features.of(text), strict=True):
            span = slice(starts[column], starts[column + 1])
            similarities[examples[span]] += weight * values[span]
        return similarities
