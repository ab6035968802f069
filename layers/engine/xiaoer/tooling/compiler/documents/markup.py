"""HTML, and Markdown by way of it."""

import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.element import NavigableString, PageElement, PreformattedString
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from xiaoer.knowledge.sentences import size
from xiaoer.tooling.compiler.documents.blocks import ASKS, ITEM, MINOR, REPLIES, STOPS, Block, unwrapped
from xiaoer.tooling.compiler.documents.grids import Cell, from_table
from xiaoer.tooling.compiler.documents.unseen import remove_unseen
from xiaoer.tooling.compiler.links import address_after
from xiaoer.tooling.compiler.text_files import read_text, refusal

_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:)(.{0,4000}?)\n---\n", re.DOTALL)
_NOT_CONTENT = "head, script, style, template, noscript, svg, nav, select, [role=navigation]"
_HEADINGS = {**{f"h{level}": level for level in range(1, 7)}, "dt": MINOR, "summary": MINOR, "caption": MINOR}
_INLINE = {"a", "abbr", "b", "bdi", "big", "br", "cite", "code", "del", "em", "font", "i", "img", "ins", "kbd", "label",
           "mark", "q", "s", "small", "span", "strong", "sub", "sup", "time", "u", "wbr", "strike", "tt", "nobr",
           "var", "samp", "dfn", "data", "bdo", "acronym", "o:p"}  # fmt: skip
_BREAK = "\u2028"
_STRUCK = re.compile(r"~~(?=[^\s~])[^~]{0,2000}[^\s~]~~")
_TIMES = re.compile(r"""(?<=[A-Za-z\d])\*(?=[A-Za-z\d])|(?<=[\w"'”″)])\*(?=\d)|(?<=\d)\*(?=\w)""")
_WIDEST_SPAN = 1000  # as in browsers


def read_markdown(path: Path) -> list[Block]:
    text = read_text(path).lstrip("\n")
    front = _FRONT_MATTER.match(text)
    title = re.search(r"^title: *(.+)", front[1], re.MULTILINE) if front else None
    # Chinese is typed without the space after #.
    text = re.sub(r"^(#{1,6})\u3000?(?=[^\x00-\x7f])", r"\1 ", text[front.end() if front else 0 :], flags=re.MULTILINE)
    markdown = MarkdownIt().enable(["table", "strikethrough"])
    markdown.inline.ruler.before("strikethrough", "as_meant", _as_meant)
    blocks = _read(path, markdown.render(text))
    return [Block(title[1].strip("\"' "), 1), *blocks] if title else blocks


def _as_meant(state: StateInline, silent: bool) -> bool:
    """CommonMark takes 40*22*5 for emphasis, and strikes nothing in ~~36个月。~~12个月 for want of a space."""
    if _TIMES.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else "*"
        state.pos += 1
        return True
    if struck := _STRUCK.match(state.src, state.pos, state.posMax):
        state.pos = struck.end()
    return bool(struck)


def read_html(path: Path) -> list[Block]:
    return _read(path, read_text(path))


def _read(path: Path, html: str) -> list[Block]:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        page = BeautifulSoup(html, "lxml")
    sheets = [str(sheet.string or "") for sheet in page.select("style:not([media=print])")]
    title = [Block(unwrapped([page.title.get_text()]), 1)] if page.title and not page.h1 else []
    for tag in page.select(_NOT_CONTENT):
        tag.clear()  # to remove a tag, as to replace one, searches all its siblings
    remove_unseen(path, page, sheets)
    for link in page.select("a[href^=http]"):
        if not link.find_parent(list(_HEADINGS)):
            link.append(address_after(link.get_text(), str(link["href"])))
    for line_break in page.find_all("br"):
        line_break.append(_BREAK)
    try:
        blocks = list(_blocks(path, page.main or page))
    except RecursionError:
        raise refusal(path, "its elements are nested too deeply", "Save it as plain text.") from None
    return [*title, *blocks] if blocks else []


def _blocks(path: Path, parent: Tag, marker: str = "") -> Iterator[Block]:
    """`marker` starts the first paragraph of a list item."""
    run: list[PageElement] = []
    for child in [*parent.children, None]:
        if child is not None and _is_inline(child):
            run.append(child)
            continue
        for block in _paragraphs(run) if child is None else [*_paragraphs(run), *_element(path, child)]:
            yield Block(marker + block.text, is_item=True) if marker and not block.level else block
            marker = ""
        run = []


def _is_inline(node: PageElement) -> bool:
    return not isinstance(node, Tag) or (node.name in _INLINE and not node.find(["p", "div", "table", *_HEADINGS]))


def _element(path: Path, tag: PageElement) -> Iterator[Block]:
    assert isinstance(tag, Tag)
    if tag.name in _HEADINGS:
        yield Block(_text(tag).rstrip("¶# "), _HEADINGS[tag.name])
    elif tag.name == "table" and not tag.find(["table", "h1", "h2", "h3"]):  # else it only lays out the page
        yield from _element(path, tag.caption) if tag.caption else ()
        yield from from_table(path, [list(map(_cell, row.find_all(["th", "td"]))) for row in tag.find_all("tr")])
    elif tag.name in ("ul", "ol"):
        for number, item in enumerate(filter(Tag.get_text, tag.find_all(recursive=False)), _number(tag, "start")):
            yield from _blocks(path, item, f"{number}. " if tag.name == "ol" else "- ")
    else:
        yield from _blocks(path, tag)


def _cell(tag: Tag) -> Cell:
    text, group = _text(tag), tag.find_parent(["thead", "table"])
    is_bold = "".join(text.split()) == "".join("".join(map(_text, tag.find_all(["b", "strong"]))).split())
    heads = tag.name == "th" or bool(group and group.name == "thead")
    columns = min(_number(tag, "colspan") or 1, _WIDEST_SPAN)
    return Cell(text, heads, bool(text) and is_bold, columns, _number(tag, "rowspan") or sys.maxsize)


def _number(tag: Tag, attribute: str) -> int:
    found = re.match(r"\s*(\d{1,9})", str(tag.get(attribute, "")))
    return int(found[1]) if found else 1


def _text(tag: Tag) -> str:
    return unwrapped(tag.get_text(" " if tag.find(["p", "div", "li"]) else "").splitlines())


def _paragraphs(run: list[PageElement]) -> Iterator[Block]:
    nodes = [node for node in run if not isinstance(node, PreformattedString)]  # such as comments
    text = "".join(node if isinstance(node, NavigableString) else node.get_text() for node in nodes)
    bold = {_text(node) for node in nodes if isinstance(node, Tag) and node.name in ("b", "strong")}
    for paragraph in re.split(rf"{_BREAK}\s*{_BREAK}", text):
        for number, line in enumerate(_lines(paragraph, bold)):
            heads = line in bold and not number and size(line) <= 120 and not line.endswith((".", "。", "!", "！"))
            yield Block(line, MINOR) if heads else Block(line, is_item=number > 0)


def _lines(paragraph: str, bold: set[str]) -> list[str]:
    """A line break in the source is only a space, unless what follows plainly starts something."""
    lines: list[list[str]] = []
    for part in paragraph.split(_BREAK):
        lines.append([])
        for line in filter(None, map(str.strip, part.split("\n"))):
            before = lines[-1][-1] if lines[-1] else ""
            follows_question = before.endswith(("?", "？")) and len(lines[-1]) == 1
            starts_item = ITEM.match(line) and STOPS.search(before)
            if ASKS.match(line) or REPLIES.match(line) or starts_item or follows_question or before in bold:
                lines.append([])
            lines[-1].append(line)
    return [unwrapped(line) for line in lines if line]
