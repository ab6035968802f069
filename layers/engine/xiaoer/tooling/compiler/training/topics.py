"""Trains the models of topics and of subjects. They learn from the language packs alone, so bots share them."""

import hashlib
import shutil
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import yaml
from scipy import linalg, sparse

from xiaoer.language.packs import LANGUAGES, folder_of
from xiaoer.language.topics import ABOUT_AN_ORDER, ABOUT_GOODS, ABOUT_THE_SHOP
from xiaoer.language.utterance import masked
from xiaoer.nlp import tokens, topics
from xiaoer.nlp.features import Encoders
from xiaoer.tooling.compiler.cache import cache_folder, made_once
from xiaoer.tooling.compiler.training.embedding import views_of

_TRUST = 30  # logistic regression's C


def train_topics(out: Path, encoders: Encoders | None) -> None:
    code = [*(Path(str(module.__file__)) for module in (topics, tokens)), Path(__file__)]
    for name in topics.LIBRARIES:
        recipe = b"".join(path.read_bytes() for path in [*_files(name), *_files("topics"), *code])
        digest = hashlib.sha256(recipe + (encoders.id if encoders else "").encode()).hexdigest()[:24]
        kept = made_once(cache_folder() / "topics" / digest, partial(_train, name, encoders))
        shutil.copyfile(kept / f"{name}.npz", out / f"{name}.npz")


def library(name: str = "topics") -> list[tuple[str, str]]:
    """Each message's class, and its text as the classifier sees it."""
    packs = [yaml.load(path.read_bytes(), yaml.BaseLoader) for path in _files(name)]
    messages = ((label, text) for pack in packs for label, texts in pack.items() for text in texts)
    return [(label, masked(text.replace("<id>", "A1001"))) for label, text in messages]


def _subjects_of_topics() -> list[tuple[str, str]]:
    """The messages of a topic that can have only one subject teach that too."""
    groups = {"order": ABOUT_AN_ORDER, "goods": ABOUT_GOODS, "shop": ABOUT_THE_SHOP - {"promotions"}}  # or prices
    return [(subject, text) for topic, text in library() for subject, group in groups.items() if topic in group]


def _files(name: str) -> list[Path]:
    return [folder_of(language) / f"{name}.yaml" for language in LANGUAGES]


def _train(name: str, encoders: Encoders | None, out: Path) -> None:
    from sklearn.linear_model import LogisticRegression

    labels, texts = zip(*library(name), *(_subjects_of_topics() if name == "subjects" else ()), strict=True)
    buckets = [topics.buckets_of(text) for text in texts]
    frequency = Counter(bucket for each in buckets for bucket in each)
    idf = np.array([np.log((1 + len(texts)) / (1 + frequency[each])) + 1 for each in range(topics.BUCKETS)], np.float32)
    columns, weights = zip(*(topics.spelling_of(each, idf) for each in buckets), strict=True)
    parts = np.concatenate(weights), np.concatenate(columns), np.cumsum([0, *map(len, columns)])
    spelling = sparse.csr_matrix(parts, shape=(len(texts), topics.BUCKETS))
    meaning = topics.meaning_of(views_of(texts, encoders)) if encoders else np.zeros((len(texts), 0), np.float32)
    centre = meaning.mean(axis=0)
    meaning -= centre
    # The same model, fitted in the space that the examples span: there are far fewer of them than of features.
    kernel = (spelling @ spelling.T).toarray().astype(np.float64) + meaning @ meaning.T
    kernel[np.diag_indices_from(kernel)] += 1e-3
    basis = linalg.cholesky(kernel, lower=True, overwrite_a=True).astype(np.float32)
    model = LogisticRegression(C=_TRUST, max_iter=300, tol=1e-3).fit(basis, labels)
    by_example = linalg.solve_triangular(basis, model.coef_.T, lower=True, trans="T").astype(np.float32)
    by_meaning = meaning.T @ by_example
    np.savez(
        out / f"{name}.npz",
        allow_pickle=False,
        labels=model.classes_,
        idf=idf,
        spelling=(spelling.T @ by_example).astype(np.float16),
        meaning=by_meaning,
        bias=model.intercept_ - centre @ by_meaning,
    )
