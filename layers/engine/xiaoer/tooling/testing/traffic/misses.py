"""What the bot did not understand, grouped by similarity, as a table to label."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np

from xiaoer.base.text import bare, narrow
from xiaoer.dialogue.turns import Turn
from xiaoer.nlp.encoder import Encoder
from xiaoer.nlp.tokens import character_grams
from xiaoer.tooling.terminal.transcripts import words_of

_ALIKE_IN_MEANING, _ALIKE_IN_SPELLING = 0.6, 0.3  # cosines


@dataclass
class Miss:
    text: str
    count: int = 0
    guess: str = ""
    last_seen: float = 0


def misses_in(turns: Iterable[Turn]) -> list[Miss]:
    """Most frequent first. A bad answer to a flow's question is no request to learn, and may be personal."""
    found: dict[str, Miss] = {}
    for turn in turns:
        is_request = turn.track != "task" and "declined" not in turn.trace
        if turn.missed and is_request and turn.input and (key := bare(turn.input.text or "")):
            miss = found.setdefault(key, Miss(words_of(turn.input)))
            miss.count += 1
            if turn.at >= miss.last_seen:
                offered = turn.trace.get("plan", {}).get("doubt", {}).get("candidates")
                miss.last_seen, miss.guess = turn.at, offered[0] if offered else turn.intent or ""
    return sorted(found.values(), key=lambda miss: (-miss.count, -miss.last_seen))


def grouped(misses: Sequence[Miss], encoder: Encoder | None) -> list[list[Miss]]:
    """Largest first. Each group is a miss and those like it, so no chain of neighbours joins unlike ones."""
    if not misses:
        return []
    texts = [miss.text for miss in misses]
    alike = _alike_in_meaning(texts, encoder) if encoder else _alike_in_spelling(texts)
    free, groups = np.ones(len(misses), dtype=bool), []
    for leader in np.argsort(-alike.sum(axis=1), kind="stable"):
        if free[leader]:
            members = np.union1d(np.flatnonzero(alike[leader] & free), [leader])
            free[members] = False
            groups.append([misses[member] for member in members])
    return sorted(groups, key=lambda group: -sum(miss.count for miss in group))


def write_misses(groups: Sequence[Sequence[Miss]], path: Path) -> None:
    """With a BOM, so that Excel shows Chinese. Only its owner may read it: it holds customers' words."""
    path.touch(0o600, exist_ok=False)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file, quoting=csv.QUOTE_ALL)  # some spreadsheets split at ; too
        table.writerow(["text", "label", "group", "count", "guess", "last_seen"])
        for number, group in enumerate(groups, 1):
            for miss in group:
                day = datetime.fromtimestamp(miss.last_seen, UTC).date()
                table.writerow([_not_a_formula(miss.text), "", number, miss.count, miss.guess, day])


def _not_a_formula(text: str) -> str:
    return f"'{text}" if narrow(text).startswith(("=", "+", "-", "@")) else text


def _alike_in_meaning(texts: list[str], encoder: Encoder) -> Any:
    vectors = encoder.encode(texts)
    return vectors @ vectors.T >= _ALIKE_IN_MEANING


def _alike_in_spelling(texts: list[str]) -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.utils.extmath import safe_sparse_dot

    vectors = TfidfVectorizer(analyzer=character_grams, sublinear_tf=True, dtype=np.float32).fit_transform(texts)
    return safe_sparse_dot(vectors, vectors.T, dense_output=True) >= _ALIKE_IN_SPELLING
