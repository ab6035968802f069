"""A table as JSON Lines: one item a line, with its attributes as plain values."""

import json
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from xiaoer.aws.clients import client
from xiaoer.aws.table import Item, Table
from xiaoer.base.formats import FORMAT
from xiaoer.base.mistakes import Mistake, Mistakes

_MAX_ITEM_BYTES = 400 * 1024  # DynamoDB's limit
_MAX_LINE_BYTES = 8 * _MAX_ITEM_BYTES  # room for JSON's escapes
_MAX_KEY_BYTES = 1024
_NUMBERS = ("format", "expires", "due_shard", "due_at", "waiting_since", "listed_at")


def save_table(table: Table, path: Path) -> int:
    """The old file stays whole until the new one is. Only its owner may read it: it holds customers' messages."""
    unfinished, count = path.with_name(f"{path.name}.part"), 0
    unfinished.touch(0o600)
    try:
        with unfinished.open("w", encoding="utf-8") as file:
            for item in table.scan():
                kept = {name: value for name, value in item.items() if name not in ("lease", "lease_until")}
                count += bool(file.write(json.dumps(kept, ensure_ascii=False) + "\n"))
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    return count


def load_table(table: Table, path: Path) -> int:
    """Every line is checked before any is written."""
    with path.open("rb") as file:
        count = sum(1 for _ in _items(file, path))
        file.seek(0)
        items = _items(file, path)
        while batch := {(item["pk"], item["sk"]): item for item in islice(items, 25)}:  # a batch's keys must differ
            _write(table, list(batch.values()))
    return count


def read_items(path: Path) -> Iterator[Item]:
    with path.open("rb") as file:
        yield from _items(file, path)


def _write(table: Table, items: list[Item]) -> None:
    pending = {table.name: [{"PutRequest": {"Item": table.put(item)["Put"]["Item"]}} for item in items]}
    while pending := client("dynamodb", 30, 10).batch_write_item(RequestItems=pending).get("UnprocessedItems", {}):
        time.sleep(0.2)


def _items(file: BinaryIO, path: Path) -> Iterator[Item]:
    for number, line in enumerate(iter(lambda: file.readline(_MAX_LINE_BYTES), b""), 1):
        if line.removeprefix(b"\xef\xbb\xbf").strip():
            yield _item(line, path, number)


def _item(line: bytes, path: Path, number: int) -> Item:
    try:
        item = json.loads(line.decode("utf-8-sig"))
        size = sum(len(f"{name}{value}".encode()) for name, value in item.items()) if _is_item(item) else None
    except UnicodeError:
        raise Mistakes(Mistake(str(path), number, "this is not UTF-8", "Save the file as UTF-8.")) from None
    except (ValueError, RecursionError):
        size = None
    if size is None:
        raise Mistakes(Mistake(str(path), number, "this is not an item of a xiaoer table", "Mend or remove the line."))
    if size > _MAX_ITEM_BYTES:
        raise Mistakes(Mistake(str(path), number, "this item is over DynamoDB's 400 KB", "Mend or remove the line."))
    if item.get("format") not in range(1, FORMAT + 1):
        problem = f"this item has format {item.get('format')}, and this xiaoer reads up to {FORMAT}"
        raise Mistakes(Mistake(str(path), number, problem, "Use the xiaoer that wrote it, or a newer one."))
    return dict(item)


def _is_item(item: object) -> bool:
    if not isinstance(item, dict):
        return False
    keys = [item.get("pk"), item.get("sk"), item.get("handled_by", "human")]
    return (
        all(type(value) is str or (type(value) in (int, float) and abs(value) < 1e38) for value in item.values())
        and all(isinstance(key, str) and 0 < len(key.encode()) <= _MAX_KEY_BYTES for key in keys)
        and not any(isinstance(item.get(name), str) for name in _NUMBERS)
    )
