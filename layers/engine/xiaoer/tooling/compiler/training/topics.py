"""Trains the models of topics, subjects and matters. They learn from the language packs alone, so bots share them."""

import hashlib
import shutil
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import yaml
from scipy import sparse

from xiaoer.language.packs import LANGUAGES, folder_of
from xiaoer.language.topics import ABOUT_AN_ORDER, ABOUT_GOODS, ABOUT_THE_SHOP
from xiaoer.language.utterance import masked
from xiaoer.nlp import tokens, topics
from xiaoer.nlp.features import Encoders
from xiaoer.tooling.compiler.cache import cache_folder, made_once
from xiaoer.tooling.compiler.training import logistic
from xiaoer.tooling.compiler.training.embedding import views_of

_TRUST = 30  # logistic regression's C
_STEPS = {"topics": 25, "subjects": 25, "matters": 60}  # stopping early is quicker, and no less accurate


def train_topics(out: Path, encoders: Encoders | None) -> None:
    for name in ("topics", "subjects", *(["matters"] if encoders else [])):
        shutil.copyfile(trained(name, encoders), out / f"{name}.npz")


def trained(name: str, encoders: Encoders | None) -> Path:
    code = [*(Path(str(module.__file__)) for module in (topics, tokens, logistic)), Path(__file__)]
    examples = [*_files(name), *(_files("topics") if name == "subjects" else ())]
    recipe = b"".join(path.read_bytes() for path in [*examples, *code])
    digest = hashlib.sha256(recipe + (encoders.id if encoders else "").encode()).hexdigest()[:24]
    return made_once(cache_folder() / "topics" / digest, partial(_train, name, encoders)) / f"{name}.npz"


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
    classes, answers = np.unique(labels, return_inverse=True)
    by_spelling, by_meaning, bias = logistic.fit([spelling, meaning], answers, _TRUST, _STEPS[name])
    np.savez(
        out / f"{name}.npz",
        allow_pickle=False,
        labels=classes,
        idf=idf,
        spelling=by_spelling.astype(np.float16),
        meaning=by_meaning,
        bias=bias[0] - centre @ by_meaning,
    )
