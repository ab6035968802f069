"""Embeds sentences, each once: the vectors are kept between builds."""

import hashlib
import math
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

import numpy as np
from tqdm import tqdm

from xiaoer.knowledge.pieces import marks_of
from xiaoer.knowledge.store import Encoded, in_8_bits
from xiaoer.nlp.encoder import Encoder
from xiaoer.tooling.compiler.cache import cache_folder
from xiaoer.tooling.compiler.text_files import refusal

_SAVED_AT_ONCE = 100  # an interrupted build loses no more than these
_ROOM_FOR_MARKS, _SHORTEST_MARK = 128_000_000, 8  # bytes. A large index has shorter marks, so that it can be published


def embedded(texts: Sequence[str], encoder: Encoder) -> Encoded:
    path = cache_folder() / "embeddings" / f"{encoder.id}.sqlite"
    try:
        with closing(_opened(path)) as cache:
            distinct = list(dict.fromkeys(texts))
            _add(cache, [text for text in distinct if _kept(cache, "pieces", text) is None], encoder)
            starts = np.cumsum([0, *(_kept(cache, "pieces", text) for text in texts)])
            vectors = np.empty((len(texts), encoder.dimensions), np.int8)
            marks = np.empty((starts[-1], _mark_bytes(int(starts[-1]), encoder)), np.uint8)
            for text, vector, (start, end) in zip(texts, vectors, pairwise(starts), strict=True):
                vector[:] = np.frombuffer(_kept(cache, "vector", text), np.int8)
                whole = np.frombuffer(_kept(cache, "marks", text), np.uint8).reshape(end - start, -1)
                marks[start:end] = whole[:, : marks.shape[1]]
            return Encoded(vectors, marks, starts)
    except sqlite3.Error as error:
        raise refusal(path, f"the cache of embeddings cannot be used ({error})", "Delete this file.") from error


def _mark_bytes(pieces: int, encoder: Encoder) -> int:
    return min(max(_ROOM_FOR_MARKS // max(pieces, 1), _SHORTEST_MARK), math.ceil(encoder.dimensions / 8))


def _opened(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    cache = sqlite3.connect(path, timeout=120)  # another build may be writing
    cache.execute("CREATE TABLE IF NOT EXISTS units (text BLOB PRIMARY KEY, pieces INTEGER, vector BLOB, marks BLOB)")
    return cache


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest()


def _kept(cache: sqlite3.Connection, column: Literal["pieces", "vector", "marks"], text: str) -> Any:
    rows = cache.execute(f"SELECT {column} FROM units WHERE text = ?", [_key(text)]).fetchall()
    return rows[0][0] if rows else None


def _add(cache: sqlite3.Connection, texts: list[str], encoder: Encoder) -> None:
    with tqdm(total=len(texts), desc="Embedding knowledge", unit=" sentences", disable=None, delay=1) as progress:
        for start in range(0, len(texts), _SAVED_AT_ONCE):
            rows = [_row(text, encoder) for text in texts[start : start + _SAVED_AT_ONCE]]
            with cache:
                cache.executemany("INSERT OR IGNORE INTO units VALUES (?, ?, ?, ?)", rows)
            progress.update(len(rows))


def _row(text: str, encoder: Encoder) -> tuple[bytes, int, bytes, bytes]:
    marks = marks_of(encoder.read(text))
    return _key(text), len(marks), in_8_bits(encoder.encode([text])).tobytes(), marks.tobytes()
