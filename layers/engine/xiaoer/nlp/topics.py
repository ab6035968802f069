"""Places a message among the classes of a built-in library: logistic regression on its spelling and its meaning."""

import zlib
from collections import Counter
from functools import lru_cache
from pathlib import Path

import numpy as np

from xiaoer.nlp.features import Encoders, Floats, Integers
from xiaoer.nlp.tokens import character_grams

BUCKETS = 16384
_SPELLING = 1.4
_VIEWS = np.array([0.7, 0.7, 0.7, 0.7, 1, 1.4], dtype=np.float32)  # the English encoder's come last, and know more


@lru_cache(4)  # each library reads the same words
def buckets_of(text: str) -> Counter[int]:
    return Counter(zlib.crc32(gram.encode(errors="replace")) % BUCKETS for gram in character_grams(text))


def spelling_of(buckets: Counter[int], idf: Floats) -> tuple[Integers, Floats]:
    columns = np.array(list(buckets), dtype=np.int64)
    weights = (1 + np.log(np.array(list(buckets.values()), dtype=np.float32))) * idf[columns]
    return columns, _SPELLING * weights / max(float(np.linalg.norm(weights)), 1e-9)


def meaning_of(views: Floats) -> Floats:
    """Of one text, or of many."""
    weighed: Floats = views * _VIEWS[: views.shape[-2], None]
    return weighed.reshape(*views.shape[:-2], -1)


class Library:
    """It learns from NAME.yaml in each language pack, and is NAME.npz in a compiled bot."""

    def __init__(self, weights: Path, encoders: Encoders | None) -> None:
        with np.load(weights, allow_pickle=False) as arrays:
            self._arrays = dict(arrays)
        self._encoders = encoders
        self.labels: list[str] = self._arrays["labels"].tolist()

    def chances(self, text: str) -> dict[str, float]:
        shares = self.shares(text, self._encoders.views(text) if self._encoders else None)
        return dict(zip(self.labels, shares.tolist(), strict=True))

    def shares(self, text: str, views: Floats | None) -> Floats:
        columns, weights = spelling_of(buckets_of(text), self._arrays["idf"])
        odds = weights @ self._arrays["spelling"][columns] + self._arrays["bias"]
        if views is not None:
            odds += meaning_of(views) @ self._arrays["meaning"]
        shares: Floats = np.exp(odds - odds.max())
        shares /= shares.sum()
        return shares
