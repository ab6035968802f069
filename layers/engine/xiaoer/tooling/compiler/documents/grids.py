"""A table in a document. Each row becomes a line in which every cell stands beside its own headers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from xiaoer.base.text import bare
from xiaoer.tooling.compiler.documents.blocks import MINOR, Block
from xiaoer.tooling.compiler.documents.faq import COLUMNS
from xiaoer.tooling.compiler.private_headers import is_private
from xiaoer.tooling.compiler.text_files import mention, mention_each, quoted, refusal

_MAX_PLACES = 1_000_000


@dataclass(eq=False)
class Cell:
    """A merged cell is one object, in each place that it covers."""

    text: str = ""
    heads: bool = False  # the file says that it is a header
    bold: bool = False
    columns: int = 1
    rows: int = 1


Row = list[Cell]


def from_table(path: Path, written: Sequence[Row]) -> Iterator[Block]:
    """`written` has each cell once, in the row where it starts."""
    grid = [row for row in _laid_out(path, written) if any(cell.text for cell in row)]
    titles = list(takewhile(_is_banner, grid))
    yield from (Block(row[0].text, is_item=True) for row in titles)
    if not (grid := grid[len(titles) :]):
        return
    depth = _header_depth(path, grid)
    names = [" ".join(_texts(column)) for column in zip(*grid[:depth], strict=True)] or [""] * len(grid[0])
    rows, names = _for_customers(path, grid, depth, names)
    places = [_place_of(key, names) for key in ("question", "answer")]
    for row in rows:
        if _is_banner(row) or not any(names):
            yield Block((": " if len(set(row)) == 2 else "; ").join(_texts(row)), is_item=True)
        elif all(places):
            yield from (Block(row[places[0][0]].text, MINOR), Block(row[places[1][0]].text))
        else:
            pairs = (pair for pair in dict.fromkeys(zip(names, row, strict=True)) if pair[1].text)
            yield Block("; ".join(f"{name}: {cell.text}" if name else cell.text for name, cell in pairs), is_item=True)


def _laid_out(path: Path, written: Sequence[Row]) -> list[Row]:
    places: list[dict[int, Cell]] = [{} for _ in written]
    starts: set[int] = set()
    width = 0
    for top, row in enumerate(written):
        left = 0
        for cell in row:
            while left in places[top]:
                left += 1
            starts.add(left)
            width = max(width, left + cell.columns)
            if width * len(written) > _MAX_PLACES:
                raise refusal(path, f"a table spans over the limit of {_MAX_PLACES:,} cells", "Split it.")
            for covered in places[top : top + cell.rows]:
                covered.update(dict.fromkeys(range(left, left + cell.columns), cell))
    # A span may reach past the last column in which anything starts.
    columns = sorted(starts)
    return [[row.get(left) or Cell() for left in columns] for row in places]


def _texts(cells: Sequence[Cell]) -> list[str]:
    return [cell.text for cell in dict.fromkeys(cells) if cell.text]


def _is_banner(row: Row) -> bool:
    """One cell across the whole table: its title, or that of a section."""
    return len(row) > 1 and len(set(row)) == 1


def _header_depth(path: Path, grid: list[Row]) -> int:
    """How many rows head the columns."""
    marked = len(list(takewhile(lambda row: _all_head(row) and not _is_banner(row), grid)))
    if 0 < marked < len(grid):
        return marked
    first = grid[0]
    is_faq = all(_place_of(key, [cell.text for cell in first]) for key in ("question", "answer"))
    if len(grid) < 2 or not (is_faq or _starts_with_a_header(path, grid)):
        return 0
    # A header that reaches down, as "Region" does beside "Postage" over "Standard" and "Express".
    reach = len(list(takewhile(lambda row: any(a is b for a, b in zip(first, row, strict=True)), grid)))
    is_grouped = len(set(first)) < len(first) and (reach > 1 or all(cell.bold for cell in grid[1] if cell.text))
    return min(max(reach, 2), len(grid) - 1) if is_grouped else 1


def _all_head(row: Row) -> bool:
    return all(cell.heads for cell in row if cell.text) and any(cell.heads for cell in row[1:] or row)


def _starts_with_a_header(path: Path, grid: list[Row]) -> bool:
    """For a table whose file does not say. With two columns, "name: value" is true either way."""
    first, second = grid[:2]
    if len(first) < 3:
        return False
    if all(cell.bold for cell in first[1:] if cell.text) and not all(cell.bold for cell in second[1:] if cell.text):
        return True
    if first[0].heads or all(row[0].bold and not row[1].bold for row in grid if row[0].text and not _is_banner(row)):
        return False
    if any(_shape(a) == _shape(b) and re.search(r"\d", a.text) for a, b in zip(first[1:], second[1:], strict=True)):
        problem = f"the table that starts {quoted(' '.join(_texts(first)))} is read as having no header row"
        mention(path, f"{problem}. If it has one, make that row bold")
        return False
    return True


def _shape(cell: Cell) -> str:
    return re.sub(r"\d[\d.,]*", "0", cell.text)


def _for_customers(path: Path, grid: list[Row], depth: int, names: list[str]) -> tuple[list[Row], list[str]]:
    """The rows under the header, and the header, without any column or row that is marked as private."""
    heads = grid[:depth] or [[Cell(), *grid[0][1:]]]  # with no header, the first cell names its row
    columns = {at: cell.text for row in heads for at, cell in enumerate(row) if is_private(cell.text)}
    rows = [row for row in grid[depth:] if not is_private(row[0].text)]
    private = [*columns.values(), *(row[0].text for row in grid[depth:] if is_private(row[0].text))]
    mention_each(path, "these parts of a table are not for customers, and are left out", map(quoted, private))
    kept = [at for at in range(len(names)) if at not in columns]
    return [[row[at] for at in kept] for row in rows], [names[at] for at in kept]


def _place_of(key: str, names: list[str]) -> list[int]:
    plain = [bare(name) for name in names]
    return [plain.index(name) for name in COLUMNS[key].names if name in plain]
