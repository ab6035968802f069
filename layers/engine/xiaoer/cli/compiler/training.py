"""Trains the classifier from a bot's examples."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from xiaoer.base.text import bare
from xiaoer.bot.definition import BotDefinition
from xiaoer.cli.compiler.yaml_files import YamlFile
from xiaoer.nlp.classifier import Features
from xiaoer.nlp.tokens import character_grams

_THRESHOLDS = {"act": 0.25, "ask": 0.1}


def train_classifier(definition: BotDefinition, out: Path) -> None:
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression

    examples = _with_built_ins(definition.examples)
    texts = [text for phrases in examples.values() for text in phrases]
    sizes = [len(phrases) for phrases in examples.values()]
    frequency = Counter(gram for text in texts for gram in dict.fromkeys(character_grams(text)))
    idf = (np.log((1 + len(texts)) / (1 + np.array(list(frequency.values())))) + 1).astype(np.float32)
    features = Features({gram: column for column, gram in enumerate(frequency)}, idf)
    columns, weights = zip(*map(features.of, texts), strict=True)
    row_starts = np.cumsum([0, *map(len, columns)])
    matrix = sparse.csr_matrix((np.concatenate(weights), np.concatenate(columns), row_starts)).tocsc()
    # Fitting in the span of the examples gives the same model, with a weight for each example, not each n-gram.
    spread, directions = np.linalg.eigh((matrix @ matrix.T).toarray().astype(np.float64))
    kept = spread > 1e-4
    scale = np.sqrt(spread[kept])
    model = LogisticRegression(C=100, max_iter=300, class_weight="balanced")
    model.fit(directions[:, kept] * scale, np.repeat(range(len(sizes)), sizes))
    np.savez(
        out / "classifier.npz",
        idf=idf,
        starts=matrix.indptr,
        examples=matrix.indices,
        values=matrix.data,
        first_example=np.cumsum([0, *sizes[:-1]]),
        weights=(directions[:, kept] / scale @ model.coef_.T).astype(np.float32),
        bias=model.intercept_.astype(np.float32),
    )
    about = {"labels": list(examples), "grams": list(frequency), "thresholds": _THRESHOLDS}
    (out / "classifier.json").write_text(json.dumps(about, ensure_ascii=False), encoding="utf-8")


def _with_built_ins(own: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    taken = {bare(text) for phrases in own.values() for text in phrases}
    built_in = YamlFile.read(Path(__file__).with_name("built_in_examples.yaml")).data
    extra = {label: [text for text in phrases if bare(text) not in taken] for label, phrases in built_in.items()}
    return {label: list(phrases) for label, phrases in {**own, **extra}.items() if phrases}
