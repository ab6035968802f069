"""The cells of an xlsx file, as text."""

import datetime
import re
import warnings
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from xiaoer.cli.compiler.text_files import reading, refusal

_MAX_CELLS = 2_000_000
_CURRENCY = re.compile("[¥￥€£]|(?<!\\[)\\$(?!-)")  # in a number format, [$-804] is a locale and no dollar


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
    for merged in sheet.merged_cells.ranges:  # one answer beside several questions belongs to each
        for row in grid[merged.min_row : merged.max_row]:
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
        return _number(value, cell.number_format.split(";")[0])
    return str(unescape(str(value))).replace("\r\n", "\n")


def _number(value: float, pattern: str) -> str:
    """Excel stores 10% as 0.1, and ¥8.50 as 8.5."""
    percent, currency = "%" * ("%" in pattern), _CURRENCY.search(pattern)
    value *= 100 if percent else 1
    if decimals := re.search(r"0\.(0+)", pattern):
        digits = f"{value:.{len(decimals[1])}f}"
    else:
        digits = f"{value:.15g}".zfill(len(pattern) if set(pattern) == {"0"} else 0)
    return f"{currency[0] if currency else ''}{digits}{percent}"
