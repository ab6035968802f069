"""The encoders' views of the examples. A rebuild embeds only the examples that are new."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing

import numpy as np
from tqdm import tqdm

from xiaoer.cli.compiler.cache import cache_folder
from xiaoer.nlp.features import ENGLISH_VIEWS, GENERAL_VIEWS, Encoders, Floats

_SAVE_EVERY = 200
_KEEP_EXAMPLES = 50_000


def views_of(texts: Sequence[str], encoders: Encoders) -> Floats:
    kind = repr([encoders.id, [view[:2] for view in (*GENERAL_VIEWS, *ENGLISH_VIEWS)]])
    cache_folder().mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(cache_folder() / "examples.sqlite", timeout=120)) as cache:
        cache.execute("CREATE TABLE IF NOT EXISTS views (kind, text, views, UNIQUE (kind, text))")
        query = "SELECT views FROM views WHERE kind = ? AND text = ?"
        found = {text: row[0] for text in texts for row in cache.execute(query, (kind, text)).fetchall()}
        new = [text for text in dict.fromkeys(texts) if text not in found]
        with tqdm(desc="Learning examples", total=len(new), delay=1, disable=None, leave=False) as progress:
            for start in range(0, len(new), _SAVE_EVERY):
                batch = {
                    text: encoders.views(text).astype(np.float16).tobytes() for text in new[start : start + _SAVE_EVERY]
                }
                found |= batch
                with cache:
                    cache.executemany(
                        "INSERT OR IGNORE INTO views VALUES (?, ?, ?)", [(kind, *each) for each in batch.items()]
                    )
                    cache.execute(
                        "DELETE FROM views WHERE rowid < (SELECT max(rowid) FROM views) - ?", [_KEEP_EXAMPLES]
                    )
                progress.update(len(batch))
    rows = np.frombuffer(b"".join(found[text] for text in texts), dtype=np.float16)
    return rows.reshape(len(texts), -1, encoders.general.dimensions).astype(np.float32)
