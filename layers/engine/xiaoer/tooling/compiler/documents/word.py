import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import docx
from docx.oxml.ns import qn

from xiaoer.tooling.compiler.documents.blocks import ITEM, MINOR, Block, could_head, unwrapped
from xiaoer.tooling.compiler.documents.grids import Cell, Row, from_table
from xiaoer.tooling.compiler.links import address_after
from xiaoer.tooling.compiler.raised_text import OFF_THE_LINE, raised
from xiaoer.tooling.compiler.text_files import mention, mention_each, quoted, reading

# Text in links, tracked insertions and content controls too; a text box once, though Word stores it twice.
_RUNS = ".//w:r[not(ancestor::*[local-name()='Fallback' or local-name()='moveFrom'])]"
_HEADING = re.compile(r"title|heading ([1-5])")
_OFF = ("0", "false", "off")
_FIRST_ROW, _FIRST_COLUMN = 0x20, 0x80  # in a table's "look"
_Format = dict[str, str]  # a run's settings, by their names in the file


def read_word(path: Path) -> list[Block]:
    with reading(path, "a Word document"):
        return _Reader(path, docx.Document(str(path))).read()


class _Reader:
    def __init__(self, path: Path, document: Any) -> None:
        self._path, self._document = path, document
        self._styles = {style.style_id: style for style in document.styles}
        self._names = {key: (style.name or "").lower() for key, style in self._styles.items()}
        self._style_format = cache(self._inherited)
        self._hidden: list[str] = []

    def read(self) -> list[Block]:
        body = self._document.element.body
        for link in body.xpath(".//w:p/w:hyperlink[@r:id][w:r]"):
            target = self._document.part.rels.get(link.rId)
            if target and not _HEADING.fullmatch(self._names.get(link.getparent().style, "")):
                link.r_lst[-1].add_t(address_after(link.text, target.target_ref))
        blocks = list(self._blocks(body))
        mention_each(self._path, "this text is hidden, and is left out", map(quoted, self._hidden))
        return blocks

    def _blocks(self, parent: Any) -> Iterator[Block]:
        for child in parent:
            if child.tag == qn("w:p"):
                yield from self._paragraph(child)
            elif child.tag == qn("w:tbl"):
                yield from from_table(self._path, self._rows(child))
            elif child.tag in (qn("w:sdt"), qn("w:sdtContent")):
                yield from self._blocks(child)

    def _paragraph(self, paragraph: Any) -> Iterator[Block]:
        style, (text, is_bold) = self._names.get(paragraph.style, ""), self._text(paragraph)
        lines = list(filter(None, (unwrapped([line]) for line in text.splitlines())))
        if not lines or style.startswith("toc"):
            return
        if heading := _HEADING.fullmatch(style):
            yield Block(unwrapped(lines), int(heading[1] or 0) + 1)
        elif len(lines) == 1 and could_head(lines[0]) and is_bold:
            yield Block(lines[0], MINOR)
        else:
            listed = style.startswith("list") or bool(paragraph.xpath("w:pPr/w:numPr"))
            for number, line in enumerate(lines):
                marker = "- " if listed and not number else ""
                yield Block(marker + line, is_item=listed or number > 0 or bool(ITEM.match(line)))

    def _text(self, paragraph: Any) -> tuple[str, bool]:
        """What can be seen and is not struck out, and whether all of that is bold."""
        shown, hidden, is_bold = "", "", True
        for run in paragraph.xpath(_RUNS):
            form = {**self._style_format(paragraph.style), **self._style_format(run.style), **_format(run.rPr)}
            if _is_on(form, "vanish"):
                hidden += run.text
            elif run.text and not (_is_on(form, "strike") or _is_on(form, "dstrike")):
                is_raised = form.get(qn("w:vertAlign")) in OFF_THE_LINE or form.get(qn("w:position"), "0") != "0"
                shown += raised(run.text) if is_raised else run.text
                is_bold &= _is_on(form, "b") or run.text.isspace()
        self._hidden += [hidden] if hidden.strip() else []
        return shown, is_bold

    def _inherited(self, key: str | None) -> _Format:
        line: list[str] = []
        while key and key in self._styles and key not in line:
            line.append(key)
            key = self._styles[key].element.basedOn_val
        return {name: value for key in line[::-1] for name, value in _format(self._styles[key].element.rPr).items()}

    def _rows(self, table: Any) -> list[Row]:
        rows: list[Row] = []
        above: dict[int, Cell] = {}  # by the column in which each starts
        has_side_headers = _look(table) & (_FIRST_ROW | _FIRST_COLUMN) == _FIRST_COLUMN
        for row in table.xpath("w:tr | w:sdt/w:sdtContent/w:tr"):
            left, repeats = row.grid_before, _is_on(_format(row.trPr), "tblHeader")
            rows.append([Cell(columns=left)] if left else [])
            here = {}
            for written in row.xpath("w:tc | w:sdt/w:sdtContent/w:tc"):
                if written.vMerge == "continue" and left in above:
                    here[left] = above[left]
                    here[left].rows += 1
                else:
                    here[left] = self._cell(written, heads=repeats or (has_side_headers and not left))
                    rows[-1].append(here[left])
                left += written.grid_span
            above = here
        return rows

    def _cell(self, written: Any, *, heads: bool) -> Cell:
        parts = [part for part in map(self._text, written.iter(qn("w:p"))) if part[0].strip()]
        text = unwrapped([" ".join(text for text, _ in parts)])
        if written.tbl_lst:
            mention(self._path, f"the table inside the cell {quoted(text)} is read as one line. Move it out")
        return Cell(text, heads, bool(parts) and all(is_bold for _, is_bold in parts), written.grid_span)


def _format(settings: Any) -> _Format:
    return {} if settings is None else {each.tag: each.get(qn("w:val"), "1") for each in settings}


def _is_on(form: _Format, name: str) -> bool:
    return form.get(qn(f"w:{name}"), "0") not in _OFF


def _look(table: Any) -> int:
    """Word's "Header Row" and "First Column" boxes. Both are on in a new table, which therefore says nothing."""
    for look in table.xpath("w:tblPr/w:tblLook"):
        boxes = {_FIRST_ROW: look.get(qn("w:firstRow")), _FIRST_COLUMN: look.get(qn("w:firstColumn"))}
        if any(boxes.values()):
            return sum(bit for bit, box in boxes.items() if box and box not in _OFF)
        return int(look.get(qn("w:val"), "0"), 16)
    return 0
