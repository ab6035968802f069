"""The cells of an xlsx file, as text."""

import datetime
import warnings
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from xiaoer.tooling.compiler.links import address_after
from xiaoer.tooling.compiler.number_formats import formatted
from xiaoer.tooling.compiler.text_files import reading, refusal

_MAX_CELLS = 2_000_000


def read_sheets(path: Path) -> dict[str, list[tuple[int, list[str]]]]:
    """Each visible sheet's rows, with their numbers."""
    with reading(path, "an Excel workbook"), warnings.catch_warnings(action="ignore"):  # about styles and extensions
        workbook = openpyxl.load_workbook(path, data_only=True)
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        if sum(sheet.max_row * sheet.max_column for sheet in sheets) > _MAX_CELLS:
            problem = f"its sheets span over the limit of {_MAX_CELLS:,} cells"
            raise refusal(path, problem, "Delete unused rows and columns, or split it.")
        return {sheet.title: list(enumerate(_grid(sheet), 1)) for sheet in sheets}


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
    if value is None or cell.data_type == "e":  # such as #N/A
        return ""
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, datetime.time):
        return value.isoformat("minutes")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return formatted(value, cell.number_format)
    text = str(unescape(str(value))).replace("\r\n", "\n")
    return text + address_after(text, cell.hyperlink.target if cell.hyperlink else None)
