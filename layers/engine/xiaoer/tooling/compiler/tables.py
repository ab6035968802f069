"""Reads CSV, TSV and xlsx as people save them. The header tells where the table starts and what divides its cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.base.text import bare, fold
from xiaoer.tooling.compiler.private_headers import is_private
from xiaoer.tooling.compiler.text_files import MAX_FILE_MB, mention, mention_each, quoted, read_text, refusal, shown

SUFFIXES = (".csv", ".tsv", ".xlsx")
_DELIMITERS = ",\t;|，；"
_HEADER_WITHIN = 50  # rows that hold anything
_PADDING = " \t\n\xa0\u3000\ufeff\u200b"
# What a header may say besides the column's name: 问题（必填）, Answer 2, question_zh, English answer.
_REMARK = re.compile(r"[(\[【].*|\d+\W*$|(?<![a-z])(?:en|zh|cn|english|chinese)(?![a-z])|中文|英文")
_CLOSING_FENCE = re.compile(r"\n```\s*\Z")  # of a table copied from a chat; the opening one passes for a title

Cells = tuple[int, list[str]]  # a row's number in the file, and its cells


@dataclass(frozen=True)
class Column:
    names: Sequence[str]  # what its header may say, in any case
    required: bool = True  # the header must have it; its cells may still be empty
    many: bool = False  # else, of several, the one whose name comes first in `names` is read


@dataclass(frozen=True)
class Row:
    file: str  # as a message shows it, with the sheet if there are several
    line: int
    cells: Mapping[str, list[str]]  # by the caller's key for the column, left to right
    headers: Mapping[str, list[str]] = field(default_factory=dict)  # of those cells, as the file has them
    others: Mapping[str, str] = field(default_factory=dict)  # the cells that no column took, by their headers

    def __getitem__(self, key: str) -> str:
        return next(iter(self.cells[key]), "")

    def mistake(self, problem: str, mend: str = "") -> Mistake:
        return Mistake(self.file, self.line, problem, mend)


@dataclass(frozen=True)
class _Header:
    line: int
    cells: list[str]
    places: dict[str, list[int]]
    missing: list[str]

    @property
    def fit(self) -> tuple[bool, int, int]:
        """A title above the header, such as "Products", or a cell below it may name the only required column."""
        is_wide = sum(map(bool, self.places.values())) > (2 if self.missing else 1)
        return is_wide, -len(self.missing), len(self.cells) if self.missing else -self.line

    @property
    def is_known(self) -> bool:
        return any(self.places.values())


def read_table(path: Path, columns: Mapping[str, Column], bad_rows: list[Mistake] | None = None) -> list[Row]:
    """The rows under the header, without blank ones. Raises Mistakes, but for those that `bad_rows` can take."""
    rows = _from_workbook(path, columns) if path.suffix.lower() == ".xlsx" else _from_text(path, columns, bad_rows)
    if not (rows or bad_rows):
        raise refusal(path, "this table has no rows under its header", "Add some, or remove the file.")
    return rows


def _from_text(path: Path, columns: Mapping[str, Column], bad_rows: list[Mistake] | None) -> list[Row]:
    text = _CLOSING_FENCE.sub("", read_text(path))
    csv.field_size_limit(MAX_FILE_MB * 2**20)
    headers = {each: _find_header(_split(path, text, each, strict=False), columns) for each in _DELIMITERS}
    delimiter = max(headers, key=lambda each: headers[each].fit)
    header = headers[delimiter]
    _check_header(path, shown(path), header, columns)
    rows = list(_split(path, text, delimiter, strict=True, after=header.line))
    mend = f"Put double quotes around a cell that holds {delimiter!r}, or name the column."
    width = max(place for place, cell in enumerate(header.cells, 1) if cell)
    ragged = [line for line, cells in rows if any(cells[width:])]
    mistakes = [Mistake(shown(path), line, "this row has more cells than the header", mend) for line in ragged[:10]]
    if bad_rows is not None:
        bad_rows += mistakes
    elif mistakes:
        raise Mistakes(*mistakes)
    return list(_rows(shown(path), header, (row for row in rows if not any(row[1][width:]))))


def _split(path: Path, text: str, delimiter: str, *, strict: bool, after: int = 0) -> Iterator[Cells]:
    lines = islice(io.StringIO(text), after, None)
    reader = csv.reader(
        (line.rstrip(" \n") + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    line = after + 1
    try:
        for cells in reader:
            yield from _filled([(line if strict else reader.line_num, cells)])
            line = after + reader.line_num + 1
    except csv.Error:
        mend = 'End the cell with a double quote, and write one inside it as "".'
        raise refusal(path, "a cell starts with a double quote and does not end with one", mend, line) from None


def _from_workbook(path: Path, columns: Mapping[str, Column]) -> list[Row]:
    from xiaoer.tooling.compiler.workbooks import read_sheets

    book = read_sheets(path)
    sheets = {name: rows for name, sheet in book.items() if (rows := list(_filled(sheet.rows)))}
    headers = {name: _find_header(rows, columns) for name, rows in sheets.items()}
    found: list[Row] = []
    for name, header in headers.items():
        if not header.is_known and any(other.is_known for other in headers.values()):
            mention(path, f"the sheet {name} is left out, as it has no `{header.missing[0]}` column")
            continue
        file = f"{shown(path)}[{name}]" if len(sheets) > 1 else shown(path)
        _check_header(path, file, header, columns)
        for row in _rows(file, header, (row for row in sheets[name] if row[0] > header.line)):
            is_whole = all(any(row.cells[key]) for key, column in columns.items() if column.required)
            found += [row] if is_whole or row.line not in book[name].struck else []  # else it has been withdrawn
    return found


def _filled(rows: Iterable[Cells]) -> Iterator[Cells]:
    stripped = ((line, [cell.strip(_PADDING) for cell in cells]) for line, cells in rows)
    return (row for row in stripped if any(row[1]))


def _find_header(rows: Iterable[Cells], columns: Mapping[str, Column]) -> _Header:
    """The first row that names every required column, or else the one that comes nearest."""
    headers = [_as_header(line, cells, columns) for line, cells in islice(rows, _HEADER_WITHIN)]
    return max(headers, key=lambda header: header.fit, default=_as_header(0, [], columns))


def _as_header(line: int, cells: list[str], columns: Mapping[str, Column]) -> _Header:
    keys = [_keys(cell) for cell in cells]
    places = {}
    for key, column in columns.items():
        by_name = [[place for place, own in enumerate(keys) if _plain(name) in own] for name in column.names]
        every = sorted({place for found in by_name for place in found})
        places[key] = every if column.many else next(filter(None, by_name), [])
    return _Header(line, cells, places, [key for key, column in columns.items() if column.required and not places[key]])


def _keys(cell: str) -> set[str]:
    """A header in two languages, such as 问题/Question, answers to both."""
    if len(cell) > 80 or is_private(cell):
        return set()
    name = _REMARK.sub("", fold(cell))
    halves = re.fullmatch(r"([^\x00-\x7f]+)[ /]*([a-z ]+)|([a-z ]+)[ /]*([^\x00-\x7f]+)", name)
    return {_plain(part) for part in (name, *(halves.groups() if halves else ())) if part}


def _plain(name: str) -> str:
    return re.sub(r"(?<=...)s$", "", bare(name).replace(" ", ""))


def _check_header(path: Path, file: str, header: _Header, columns: Mapping[str, Column]) -> None:
    mention_each(
        path, "these columns are not for customers, and are left out", map(quoted, filter(is_private, header.cells))
    )
    if not header.cells:
        raise Mistakes(Mistake(file, 0, "this table is empty", "Fill it in, or remove the file."))
    if header.missing:
        problem = f"this table has no {' column and no '.join(header.missing)} column"
        heads = "; ".join(f"for the {key}, {' or '.join(columns[key].names[:4])}" for key in header.missing)
        raise Mistakes(Mistake(file, header.line, problem, f"Name it in a header row: {heads}."))
    for key, column in columns.items():
        if len(header.places[key]) > 1 and not column.many:
            raise Mistakes(Mistake(file, header.line, f"this table has several {key} columns", "Keep one of them."))


def _rows(file: str, header: _Header, rows: Iterable[Cells]) -> Iterator[Row]:
    headers = {key: [header.cells[place] for place in at] for key, at in header.places.items()}
    taken = {place for at in header.places.values() for place in at}
    others = {name: place for place, name in enumerate(header.cells) if name and place not in taken}
    for line, cells in rows:
        if cells != header.cells:  # pasted tables bring their own
            cells = [*cells, *[""] * (len(header.cells) - len(cells))]
            known = {key: [cells[place] for place in at] for key, at in header.places.items()}
            yield Row(file, line, known, headers, {name: cells[place] for name, place in others.items()})
