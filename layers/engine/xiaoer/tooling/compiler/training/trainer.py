import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from xiaoer.bot.definition import BotDefinition
from xiaoer.nlp.classifier import ABOUT, ARRAYS
from xiaoer.nlp.features import Encoders, Floats, Likeness, Meanings, Spelling, centred, is_chinese
from xiaoer.nlp.tokens import character_grams
from xiaoer.nlp.typos import WORD
from xiaoer.planning.labels import is_own
from xiaoer.tooling.compiler.training import discriminant
from xiaoer.tooling.compiler.training.acts import train_acts
from xiaoer.tooling.compiler.training.calibration import calibrate, thresholds_from
from xiaoer.tooling.compiler.training.embedding import views_of
from xiaoer.tooling.compiler.training.examples import examples_of, standing_in, unclaimed
from xiaoer.tooling.compiler.training.topics import train_topics

_ROWS_AT_ONCE = 512


def train_classifier(bot: BotDefinition, out: Path, encoders: Encoders | None, questions: Sequence[str] = ()) -> None:
    """`questions` are those that the shop's files answer: the classifier learns to leave them to the search."""
    train_acts(out, encoders)
    if bot.config.understanding.topics:
        train_topics(out, encoders)
    examples = examples_of(bot, questions)
    texts = [example.text for example in examples]
    spelling, grams = _spelling_of(texts)
    views = views_of(texts, encoders) if encoders else None
    arrays = {} if views is None else _meanings_of(texts, views)
    likeness = _among(texts, grams, views, arrays)

    kept = np.flatnonzero(unclaimed(examples, likeness.similarity))
    examples = [examples[place] for place in kept]
    likeness = Likeness(*(matrix[np.ix_(kept, kept)] for matrix in likeness))
    if encoders:
        arrays["views"] = np.ascontiguousarray(arrays["views"][:, kept])
        arrays["foreign"] = standing_in(examples)
    sizes = Counter(example.label for example in examples)
    classes = np.repeat(np.arange(len(sizes)), list(sizes.values()))

    thresholds = thresholds_from(calibrate(examples, classes, likeness), bot.config.understanding.thresholds)
    by_gram = grams[kept].tocsc()
    arrays |= {"idf": spelling.idf, "starts": by_gram.indptr, "examples": by_gram.indices, "values": by_gram.data}
    arrays["weights"] = discriminant.fit(likeness.kernel, classes)
    arrays["first_example"] = np.searchsorted(classes, range(len(sizes)))
    np.savez(out / ARRAYS, allow_pickle=False, **arrays)
    about = {
        "labels": list(sizes),
        "thresholds": asdict(thresholds),
        "unseen_idf": spelling.unseen_idf,
        "words": [word for word, _ in Counter(WORD.findall(" ".join(texts))).most_common()],
        "own_examples": "\n".join(example.text for example in examples if is_own(example.label)),
        "grams": list(spelling.columns),
    }
    (out / ABOUT).write_text(json.dumps(about, ensure_ascii=False), encoding="utf-8")


def _spelling_of(texts: Sequence[str]) -> tuple[Spelling, Any]:
    """Also each text's n-grams, as a sparse matrix."""
    frequency = Counter(gram for text in texts for gram in dict.fromkeys(character_grams(text)))
    idf = (np.log((1 + len(texts)) / (1 + np.array(list(frequency.values())))) + 1).astype(np.float32)
    spelling = Spelling({gram: column for column, gram in enumerate(frequency)}, idf, float(idf.mean()))
    columns, weights = zip(*map(spelling.of, texts), strict=True)
    parts = np.concatenate(weights), np.concatenate(columns), np.cumsum([0, *map(len, columns)])
    return spelling, sparse.csr_matrix(parts, shape=(len(texts), len(idf)))


def _meanings_of(texts: Sequence[str], views: Floats) -> dict[str, NDArray[Any]]:
    chinese = np.array([is_chinese(text) for text in texts])
    scripts = views[~chinese], views[chinese]
    centres = np.stack([each.sum(axis=0) / np.maximum(each.any(axis=-1).sum(axis=0), 1)[:, None] for each in scripts])
    rows = centred(texts, views, centres.astype(np.float32))
    steps = np.rint(rows * 127 / np.maximum(np.abs(rows).max(axis=-1, keepdims=True), 1e-9))
    return {"centres": centres.astype(np.float32), "views": steps.astype(np.int8)}


def _among(texts: Sequence[str], grams: Any, views: Floats | None, arrays: dict[str, NDArray[Any]]) -> Likeness:
    spelling = (grams @ grams.T).toarray()
    if views is None:
        return Likeness.in_spelling(spelling)
    meanings = Meanings(arrays["centres"], arrays["views"])
    kernel, similarity = np.empty_like(spelling), np.empty_like(spelling)
    for start in range(0, len(texts), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        kernel[rows], similarity[rows] = meanings.compare(texts[rows], views[rows], spelling[rows])
    return Likeness(kernel, similarity)
