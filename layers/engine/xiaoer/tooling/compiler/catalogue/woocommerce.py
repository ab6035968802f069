"""Turns WooCommerce's export into plain rows. It has dozens of columns that are not for customers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from xiaoer.base.mistakes import Mistake
from xiaoer.base.text import fold
from xiaoer.tooling.compiler.tables import Row

_MEASURE = re.compile(r"(?:weight|length|width|height) \(\w+\)")
_ATTRIBUTE = re.compile(r"(attribute \d+) name")
_SHARED = ("id", "name", "description", "tags", "image")


def is_export(row: Row) -> bool:
    return {"parent", "visibility in catalog"} <= set(map(fold, row.others))


def plain_rows(rows: Sequence[Row], mistakes: list[Mistake]) -> Iterator[Row]:
    """A variable product's own row is nothing that can be bought, so its variations take its place."""
    parents = {key: row for row in rows if not _is_variation(row) for key in (f"id:{row['id']}", row["sku"]) if key}
    variations: dict[int, list[Row]] = {}
    for row in filter(_is_variation, rows):
        if parent := parents.get(_cell(row, "parent")):
            variations.setdefault(parent.line, []).append(row)
        else:
            mistakes.append(row.mistake("this variation's parent is not in the table", "Export the two together."))
    for parent in (row for row in rows if not _is_variation(row)):
        plain = (_plain(row, parent) for row in variations.get(parent.line, [parent]))
        # WooCommerce does not offer a variation without a price, and here it would take its sibling's.
        yield from (row for row in plain if parent.line not in variations or any(row.cells["price"]))


def _plain(row: Row, parent: Row) -> Row:
    cells = {**row.cells, **{key: parent.cells[key] for key in _SHARED}}
    cells["description"] = [cell.replace("\\n", "\n") for cell in cells["description"]]
    shelves = ",".join(cell for header, cell in _under(parent, "category") if header != "type")
    cells["category"] = [part.strip().replace("\\,", ",") for part in re.split(r"(?<!\\),", shelves)]
    cells["status"] = [*row.cells["status"], *parent.cells["status"], _cell(parent, "visibility in catalog")]
    cells["stock"] = [_stock(row)]
    if _cell(row, "date sale price starts") or _cell(row, "date sale price ends"):  # the table outlives the sale
        cells["price"] = ["" if header == "sale price" else cell for header, cell in _under(row, "price")]
    return replace(row, cells=cells, others=dict([*_attributes(parent), *_attributes(row)]))


def _stock(row: Row) -> str:
    """Where it keeps no count, or takes orders beyond it, it says only whether the thing can be had."""
    if row["stock"].isdecimal() and int(row["stock"]):
        return row["stock"]
    return {"1": "yes", "backorder": "yes", "0": "no"}.get(_cell(row, "in stock?"), "")


def _attributes(row: Row) -> Iterator[tuple[str, str]]:
    for header, cell in row.others.items():
        if cell and (_MEASURE.fullmatch(fold(header)) or fold(header) == "brands"):
            yield "Brand" if fold(header) == "brands" else header, cell
        elif cell and (named := _ATTRIBUTE.fullmatch(fold(header))):
            is_shown = _is_variation(row) or _cell(row, f"{named[1]} visible") != "0"
            if is_shown and (value := _cell(row, f"{named[1]} value(s)")):
                yield cell, value


def _is_variation(row: Row) -> bool:
    return any(header == "type" and "variation" in cell for header, cell in _under(row, "category"))


def _under(row: Row, key: str) -> Iterator[tuple[str, str]]:
    return zip(map(fold, row.headers[key]), row.cells[key], strict=True)


def _cell(row: Row, header: str) -> str:
    return next((cell for own, cell in row.others.items() if own.lower() == header), "")
