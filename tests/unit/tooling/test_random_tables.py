"""Random tables, written in each format, read back with every cell beside its own header."""

import html
import re

import docx
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import Font

from tests.support.documents import saved, workbook, write_files
from xiaoer.tooling.compiler.documents.folder import read_knowledge

WORDS = st.sampled_from(["Tea", "包邮", "18", "¥9.50", "40*22*5", "a<b", "R&D", "9:00", "x|y", "1 kg", "snake_case"])
TEXTS = st.lists(WORDS, min_size=1, max_size=2).map(" ".join)
QUICK = settings(max_examples=40, derandomize=True, deadline=None, database=None)


@st.composite
def tables(draw, *, merged=True):
    """A header, and {(top, left): (text, rows, columns)}. No cell is merged into the first column."""
    height, width = draw(st.integers(1, 4)), draw(st.integers(3, 5))
    free, cells = {(y, x) for y in range(height) for x in range(width)}, {}
    while free:
        y, x = min(free)
        columns = draw(st.integers(1, 2)) if merged and x and (y, x + 1) in free else 1
        rows = draw(st.integers(1, height - y)) if merged and x != 1 else 1
        cells[y, x] = draw(TEXTS), rows, columns
        free -= {(y + down, x + across) for down in range(rows) for across in range(columns)}
    return [f"Head {letter}" for letter in "ABCDE"[:width]], cells


def meant(header, cells):
    at = {
        (y + down, x + across): text
        for (y, x), (text, rows, columns) in cells.items()
        for down in range(rows)
        for across in range(columns)
    }
    return ["; ".join(f"{name}: {at[y, x]}" for x, name in enumerate(header)) for y in range(max(at)[0] + 1)]


def by_row(cells):
    return [[cell for (y, _), cell in cells.items() if y == row] for row in range(max(cells)[0] + 1)]


def lines(tmp_path_factory, name, content):
    entries = read_knowledge(write_files(tmp_path_factory.mktemp("table"), {name: content}))
    return "\n".join(entry.text for entry in entries).splitlines()


@QUICK
@given(tables())
def test_html(tmp_path_factory, table):
    header, cells = table
    rows = ["".join(f"<td rowspan={r} colspan={c}>{html.escape(text)}" for text, r, c in row) for row in by_row(cells)]
    page = "<table><tr>" + "<tr>".join(["".join(f"<th>{name}" for name in header), *rows])
    assert lines(tmp_path_factory, "a.html", page) == meant(header, cells)


@QUICK
@given(tables())
def test_word(tmp_path_factory, table):
    header, cells = table
    document = docx.Document()
    grid = document.add_table(len(meant(header, cells)) + 1, len(header))
    for x, name in enumerate(header):
        grid.cell(0, x).text = name
    for (y, x), (text, rows, columns) in cells.items():
        grid.cell(y + 1, x).merge(grid.cell(y + rows, x + columns - 1)).text = text
    assert lines(tmp_path_factory, "a.docx", saved(document.save)) == meant(header, cells)


@QUICK
@given(tables(merged=False))
def test_markdown(tmp_path_factory, table):
    header, cells = table
    rows = [header, ["-"] * len(header), *([re.sub("[|<]", r"\\\g<0>", c[0]) for c in row] for row in by_row(cells))]
    text = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    assert lines(tmp_path_factory, "a.md", text) == meant(header, cells)


@QUICK
@given(
    st.permutations(["Question", "Answer", "Reply (internal)", "Answer 2"]),
    st.lists(st.tuples(TEXTS, st.lists(st.sampled_from(["shown", "hidden", "struck"]), min_size=1, max_size=3))),
)
def test_excel(tmp_path_factory, header, groups):
    """Each answer is merged down beside its questions, some of which are hidden or struck out."""
    groups = [("First", ["shown"]), *groups]
    wanted = []

    def fill(book):
        sheet, column = book["s"], {name: number for number, name in enumerate(header, 1)}
        sheet.column_dimensions["ABCD"[column["Answer 2"] - 1]].hidden = True
        for answer, states in groups:
            top = sheet.max_row + 1
            for row, state in enumerate(states, top):
                sheet.append([f"Row {row}?" if name == "Question" else "Secret" for name in header])
                sheet.row_dimensions[row].hidden = state == "hidden"
                sheet.cell(row, column["Question"]).font = Font(strike=state == "struck")
                wanted.extend([(f"Row {row}?", answer)] if state == "shown" else [])
            sheet.cell(top, column["Answer"], answer)
            sheet.merge_cells(None, top, column["Answer"], sheet.max_row, column["Answer"])

    folder = write_files(tmp_path_factory.mktemp("table"), {"a.xlsx": workbook({"s": [header]}, fill)})
    assert [(entry.title, entry.text) for entry in read_knowledge(folder)] == wanted
