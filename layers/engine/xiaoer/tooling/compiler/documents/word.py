import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import docx
from docx.oxml.ns import qn

from xiaoer.tooling.compiler.documents.blocks import ITEM, MINOR, Block, could_head, from_table, unwrapped
from xiaoer.tooling.compiler.links import address_after
from xiaoer.tooling.compiler.text_files import reading

# Text in links, tracked insertions and content controls too; a text box once, though Word stores it twice.
_RUNS = ".//w:r[not(ancestor::*[local-name()='Fallback' or local-name()='moveFrom'])]"
_HEADING = re.compile(r"title|heading ([1-5])")


def read_word(path: Path) -> list[Block]:
    with reading(path, "a Word document"):
        document = docx.Document(str(path))
        styles = {style.style_id: (style.name or "").lower() for style in document.styles}
        _spell_out_links(document, styles)
        return list(_blocks(document.element.body, styles))


def _spell_out_links(document: Any, styles: Mapping[str, str]) -> None:
    for link in document.element.body.xpath(".//w:p/w:hyperlink[@r:id][w:r]"):
        target = document.part.rels.get(link.rId)
        if target and not _HEADING.fullmatch(styles.get(link.getparent().style, "")):
            link.r_lst[-1].add_t(address_after(link.text, target.target_ref))


def _blocks(parent: Any, styles: Mapping[str, str]) -> Iterator[Block]:
    for child in parent:
        if child.tag == qn("w:p"):
            yield from _paragraph(child, styles.get(child.style, ""))
        elif child.tag == qn("w:tbl"):
            rows = _cells(child)
            yield from from_table(rows, has_header=bool(rows) and len(rows[0]) > 2)
        elif child.tag in (qn("w:sdt"), qn("w:sdtContent")):
            yield from _blocks(child, styles)


def _cells(table: Any) -> list[list[str]]:
    rows: list[list[str]] = []
    for row in table.tr_lst:
        above = rows[-1] if rows else []
        rows.append([])
        for place, cell in enumerate(row.tc_lst):
            text = " ".join(" ".join(_text(each) for each in cell.iter(qn("w:p"))).split())
            rows[-1].append(above[place] if cell.vMerge == "continue" and place < len(above) else text)
    return rows


def _text(paragraph: Any) -> str:
    return "".join(run.text for run in paragraph.xpath(_RUNS))


def _paragraph(paragraph: Any, style: str) -> Iterator[Block]:
    lines = [unwrapped([line]) for line in _text(paragraph).splitlines() if line.strip()]
    if not lines or style.startswith("toc"):
        return
    if heading := _HEADING.fullmatch(style):
        yield Block(unwrapped(lines), int(heading[1] or 0) + 1)
    elif len(lines) == 1 and could_head(lines[0]) and not paragraph.xpath(f"{_RUNS}[w:t][not(w:rPr/w:b)]"):
        yield Block(lines[0], MINOR)
    else:
        listed = style.startswith("list") or bool(paragraph.xpath("w:pPr/w:numPr"))
        for number, line in enumerate(lines):
            marker = "- " if listed and not number else ""
            yield Block(marker + line, is_item=listed or number > 0 or bool(ITEM.match(line)))
