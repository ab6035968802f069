"""What a clause does, whatever it is about: it asks, requests, tells of trouble, corrects, and so on."""

import zlib
from collections import Counter
from pathlib import Path

import numpy as np

from xiaoer.nlp.features import GENERAL_VIEWS, Encoders, Floats
from xiaoer.nlp.tokens import act_features

WEIGHTS = "acts.npz"
BUCKETS = 8192
_MEANING_IN_FEATURES = 0.75  # beside spelling's 1


def features_of(text: str, views: Floats | None) -> Floats:
    """Hashed n-grams, and then the general encoder's views."""
    spelling = np.zeros(BUCKETS, dtype=np.float32)
    for bucket, count in Counter(
        zlib.crc32(gram.encode(errors="replace")) % BUCKETS for gram in act_features(text)
    ).items():
        spelling[bucket] = count
    spelling /= max(float(np.linalg.norm(spelling)), 1e-9)
    return (
        spelling
        if views is None
        else np.concatenate([spelling, _MEANING_IN_FEATURES * views[: len(GENERAL_VIEWS)].ravel()])
    )


class Acts:
    def __init__(self, folder: Path, encoders: Encoders | None) -> None:
        with np.load(folder / WEIGHTS, allow_pickle=False) as arrays:
            self._labels, self._weights, self._bias = arrays["labels"].tolist(), arrays["weights"], arrays["bias"]
        self._encoders = Encoders(encoders.general) if encoders else None

    def log_odds(self, text: str) -> dict[str, float]:
        features = features_of(text, self._encoders.views(text) if self._encoders else None)
        return dict(zip(self._labels, (self._weights @ features + self._bias).tolist(), strict=True))
