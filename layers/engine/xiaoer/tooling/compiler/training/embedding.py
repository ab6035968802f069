"""The encoders' views of the examples. A rebuild embeds only the examples that are new."""

import hashlib
import os
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
from tqdm import tqdm

from xiaoer.nlp.features import ENGLISH_VIEWS, GENERAL_VIEWS, Encoders, Floats
from xiaoer.tooling.compiler.cache import cache_folder
from xiaoer.tooling.compiler.text_files import refusal

_SAVED_AT_ONCE = 100
_KEEP_EXAMPLES = 50_000


def views_of(texts: Sequence[str], encoders: Encoders) -> Floats:
    depths = [(view.start, view.end) for view in (*GENERAL_VIEWS, *ENGLISH_VIEWS)]
    name = hashlib.sha256(repr([encoders.id, depths]).encode()).hexdigest()[:16]
    path = cache_folder() / "examples" / f"{name}.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=120)) as cache:  # another build may be writing
            found = _through(cache, texts, encoders)
    except sqlite3.Error as error:
        raise refusal(path, f"the cache of examples cannot be used ({error})", "Delete this file.") from error
    rows = np.frombuffer(b"".join(found[text] for text in texts), dtype=np.float16)
    return rows.reshape(len(texts), -1, encoders.general.dimensions).astype(np.float32)


def _through(cache: sqlite3.Connection, texts: Sequence[str], encoders: Encoders) -> dict[str, bytes]:
    cache.execute("CREATE TABLE IF NOT EXISTS views (text UNIQUE, views)")
    query = "SELECT views FROM views WHERE text = ?"
    found = {text: row[0] for text in texts for row in cache.execute(query, [text]).fetchall()}
    new = [text for text in dict.fromkeys(texts) if text not in found]
    progress = tqdm(desc="Learning examples", total=len(new), delay=1, disable=None, leave=False)
    with progress, ThreadPoolExecutor(os.cpu_count()) as threads:
        for start in range(0, len(new), _SAVED_AT_ONCE):
            some = new[start : start + _SAVED_AT_ONCE]
            rows = (views.astype(np.float16).tobytes() for views in threads.map(encoders.views, some))
            batch = dict(zip(some, rows, strict=True))
            with cache:
                cache.executemany("INSERT OR IGNORE INTO views VALUES (?, ?)", batch.items())
                cache.execute("DELETE FROM views WHERE rowid < (SELECT max(rowid) FROM views) - ?", [_KEEP_EXAMPLES])
            found |= batch
            progress.update(len(batch))
    return found
