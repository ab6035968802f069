"""The cells of an xlsx file, as text."""

import datetime
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from xiaoer.tooling.compiler.links import address_after
from xiaoer.tooling.compiler.number_formats import formatted
from xiaoer.tooling.compiler.raised_text import OFF_THE_LINE, raised, resolved
from xiaoer.tooling.compiler.text_files import mention_each, reading, refusal

_MAX_CELLS = 2_000_000


@dataclass(frozen=True)
class Sheet:
    rows: list[tuple[int, list[str]]]  # with their numbers. What is hidden or struck out is empty
    struck: set[int]  # the rows in which something is struck out


def read_sheets(path: Path) -> dict[str, Sheet]:
    """The visible ones."""
    with reading(path, "an Excel workbook"), warnings.catch_warnings(action="ignore"):  # about styles and extensions
        workbook = openpyxl.load_workbook(path, data_only=True, rich_text=True)
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        if sum(sheet.max_row * sheet.max_column for sheet in sheets) > _MAX_CELLS:
            problem = f"its sheets span over the limit of {_MAX_CELLS:,} cells"
            raise refusal(path, problem, "Delete unused rows and columns, or split it.")
        return {sheet.title: _as_seen(path, sheet) for sheet in sheets}


def _as_seen(path: Path, sheet: Any) -> Sheet:
    grid = _grid(sheet)
    rows = {number for number, row in sheet.row_dimensions.items() if row.hidden or row.height == 0}
    columns = {
        number
        for span in sheet.column_dimensions.values()
        if span.hidden
        for number in range(span.min, min(span.max, sheet.max_column) + 1)
    }
    struck = {cell.row for row in sheet.iter_rows() for cell in row if cell.value is not None and _is_struck(cell)}
    for merged in sheet.merged_cells.ranges:
        struck.update(range(merged.min_row, merged.max_row + 1) if merged.min_row in struck else ())
    errors = [cell.coordinate for row in sheet.iter_rows() for cell in row if cell.data_type == "e"]
    for remark, places in (
        ("these cells hold an error", errors),
        ("these rows are hidden or filtered out", [n for n in sorted(rows) if n <= len(grid) and any(grid[n - 1])]),
        ("these columns are hidden", [get_column_letter(n) for n in sorted(columns) if any(r[n - 1] for r in grid)]),
        ("something is struck out in these rows", sorted(struck - rows)),
    ):
        mention_each(path, f"left out of the sheet {sheet.title}, as {remark}", places)
    shown = ((number, row) for number, row in enumerate(grid, 1) if number not in rows)
    return Sheet([(n, ["" if at in columns else cell for at, cell in enumerate(row, 1)]) for n, row in shown], struck)


def _parts(cell: Any) -> list[tuple[str, Any]]:
    """Each with its font. A part that has one of its own does not take the cell's."""
    parts = cell.value if isinstance(cell.value, CellRichText) else [cell.value]
    return [(str(part), (part if isinstance(part, TextBlock) else cell).font) for part in parts]


def _is_struck(cell: Any) -> bool:
    return any(font.strike for _, font in _parts(cell))


def _grid(sheet: Any) -> list[list[str]]:
    grid = [[_as_shown(cell) for cell in row] for row in sheet.iter_rows(min_row=1, min_col=1)]
    used = {place for row in grid for place, cell in enumerate(row, 1) if cell}
    for merged in sheet.merged_cells.ranges:
        if len(used) > 1 and merged.min_col <= min(used) and merged.max_col >= max(used):  # a section's title
            grid[merged.min_row - 1] = [""] * sheet.max_column
        for row in grid[merged.min_row : merged.max_row]:  # one answer beside several questions belongs to each
            row[merged.min_col - 1] = grid[merged.min_row - 1][merged.min_col - 1]
    return grid


def _as_shown(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e" or cell.number_format == ";;;":  # such as #N/A; a format that hides
        return ""
    standing = [(text, font) for text, font in _parts(cell) if not font.strike]
    if not standing:
        return ""
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, datetime.time):
        return value.isoformat("minutes")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return formatted(value, cell.number_format)
    text = "".join(raised(text) if font.vertAlign in OFF_THE_LINE else text for text, font in standing)
    text = resolved(unescape(text)).replace("\r\n", "\n")
    return text + address_after(text, cell.hyperlink.target if cell.hyperlink else None)
