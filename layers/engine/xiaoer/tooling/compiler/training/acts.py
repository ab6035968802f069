"""Trains the model of what a clause does. It learns from the language packs alone, so bots share it."""

import hashlib
import shutil
from pathlib import Path

import numpy as np
import yaml

from xiaoer.language.packs import LANGUAGES, folder_of
from xiaoer.language.utterance import masked
from xiaoer.nlp import acts, tokens
from xiaoer.nlp.features import Encoders
from xiaoer.tooling.compiler.cache import cache_folder, made_once
from xiaoer.tooling.compiler.training.embedding import views_of

_LIBRARIES = [folder_of(language) / "acts.yaml" for language in LANGUAGES]
_TRUST = 30  # logistic regression's C


def train_acts(out: Path, encoders: Encoders | None) -> None:
    general = Encoders(encoders.general) if encoders else None
    sources = [*_LIBRARIES, *(Path(str(module.__file__)) for module in (acts, tokens)), Path(__file__)]
    recipe = b"".join(path.read_bytes() for path in sources) + (general.id if general else "").encode()
    kept = cache_folder() / "acts" / hashlib.sha256(recipe).hexdigest()[:24]
    shutil.copyfile(made_once(kept, lambda scratch: _train(scratch, general)) / acts.WEIGHTS, out / acts.WEIGHTS)


def library(encoders: Encoders | None) -> tuple[np.ndarray, list[str]]:
    """The features of each phrase, and its act."""
    packs = [yaml.load(path.read_bytes(), yaml.BaseLoader) for path in _LIBRARIES]
    labels, texts = zip(
        *((act, masked(text)) for pack in packs for act, each in pack.items() for text in each), strict=True
    )
    views = views_of(texts, encoders) if encoders else [None] * len(texts)
    return np.stack([acts.features_of(text, view) for text, view in zip(texts, views, strict=True)]), list(labels)


def fit(features: np.ndarray, labels: list[str]) -> dict[str, np.ndarray]:
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(C=_TRUST, max_iter=300, tol=1e-3).fit(sparse.csr_matrix(features), labels)
    return {"labels": model.classes_, "weights": model.coef_.astype(np.float32), "bias": model.intercept_}


def _train(out: Path, encoders: Encoders | None) -> None:
    np.savez(out / acts.WEIGHTS, allow_pickle=False, **fit(*library(encoders)))
