"""A table as JSON Lines: one item a line, with its attributes as plain values."""

import json
from pathlib import Path

from xiaoer.aws.table import FORMAT, Item, Table
from xiaoer.base.mistakes import Mistake, Mistakes


def save_table(table: Table, path: Path) -> int:
    """The old file stays whole until the new one is."""
    unfinished, count = path.with_name(f"{path.name}.part"), 0
    with unfinished.open("w", encoding="utf-8") as file:
        for item in table.scan():
            kept = {name: value for name, value in item.items() if name not in ("lease", "lease_until")}
            count += bool(file.write(json.dumps(kept, ensure_ascii=False) + "\n"))
    unfinished.replace(path)
    return count


def load_table(table: Table, path: Path) -> int:
    """Every line is checked before any is written."""
    with path.open("rb") as file:
        count = sum(bool(_item(line, path, number)) for number, line in enumerate(file, 1) if line.strip())
        file.seek(0)
        for line in filter(bytes.strip, file):
            table.write(table.put(json.loads(line)))
    return count


def _item(line: bytes, path: Path, number: int) -> Item:
    try:
        item = json.loads(line)
    except (ValueError, RecursionError):
        item = None
    is_item = isinstance(item, dict) and all(type(value) in (str, int, float) for value in item.values())
    if not is_item or not all(item.get(key) and isinstance(item[key], str) for key in ("pk", "sk")):
        raise Mistakes(Mistake(str(path), number, "this is not an item of a xiaoer table", "Mend or remove the line."))
    if item.get("format") not in range(1, FORMAT + 1):
        problem = f"this item has format {item.get('format')}, and this xiaoer reads up to {FORMAT}"
        raise Mistakes(Mistake(str(path), number, problem, "Use the xiaoer that wrote it, or a newer one."))
    return dict(item)
