"""Embeds sentences, each once: the vectors are kept between builds."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from xiaoer.knowledge.store import in_8_bits
from xiaoer.nlp.encoder import Encoder
from xiaoer.tooling.compiler.cache import cache_folder
from xiaoer.tooling.compiler.text_files import refusal

_SAVED_AT_ONCE = 100  # an interrupted build loses no more than these


def embedded(texts: Sequence[str], encoder: Encoder) -> NDArray[np.int8]:
    """A row for each text."""
    path = cache_folder() / "embeddings" / f"{encoder.id}.sqlite"
    try:
        with closing(_opened(path)) as cache:
            distinct = list(dict.fromkeys(texts))
            _add(cache, [text for text in distinct if _kept(cache, text) is None], encoder)
            rows = np.empty((len(texts), encoder.dimensions), np.int8)
            for row, text in zip(rows, texts, strict=True):
                row[:] = np.frombuffer(_kept(cache, text) or b"", np.int8)
            return rows
    except sqlite3.Error as error:
        raise refusal(path, f"the cache of embeddings cannot be used ({error})", "Delete this file.") from error


def _opened(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    cache = sqlite3.connect(path, timeout=120)  # another build may be writing
    cache.execute("CREATE TABLE IF NOT EXISTS vectors (text BLOB PRIMARY KEY, vector BLOB NOT NULL)")
    return cache


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest()


def _kept(cache: sqlite3.Connection, text: str) -> bytes | None:
    rows = cache.execute("SELECT vector FROM vectors WHERE text = ?", [_key(text)]).fetchall()
    return rows[0][0] if rows else None


def _add(cache: sqlite3.Connection, texts: list[str], encoder: Encoder) -> None:
    with tqdm(total=len(texts), desc="Embedding knowledge", unit=" sentences", disable=None, delay=1) as progress:
        for start in range(0, len(texts), _SAVED_AT_ONCE):
            batch = texts[start : start + _SAVED_AT_ONCE]
            steps = in_8_bits(encoder.encode(batch))
            with cache:
                rows = zip(map(_key, batch), map(np.ndarray.tobytes, steps), strict=True)
                cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
            progress.update(len(batch))
