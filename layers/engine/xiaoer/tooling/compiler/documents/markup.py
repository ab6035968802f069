"""HTML, and Markdown by way of it."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.element import NavigableString, PageElement, PreformattedString
from markdown_it import MarkdownIt

from xiaoer.knowledge.sentences import size
from xiaoer.tooling.compiler.documents.blocks import ASKS, ITEM, MINOR, REPLIES, STOPS, Block, from_table, unwrapped
from xiaoer.tooling.compiler.links import address_after
from xiaoer.tooling.compiler.text_files import read_text, refusal

_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:)(.{0,4000}?)\n---\n", re.DOTALL)
_NOT_CONTENT = "head, script, style, template, noscript, svg, nav, select, [role=navigation]"
_HEADINGS = {**{f"h{level}": level for level in range(1, 7)}, "dt": MINOR, "summary": MINOR, "caption": MINOR}
_INLINE = {"a", "abbr", "b", "bdi", "big", "br", "cite", "code", "del", "em", "font", "i", "img", "ins", "kbd", "label",
           "mark", "q", "s", "small", "span", "strong", "sub", "sup", "time", "u", "wbr"}  # fmt: skip
_BREAK = "\u2028"


def read_markdown(path: Path) -> list[Block]:
    text = read_text(path).lstrip("\n")
    front = _FRONT_MATTER.match(text)
    title = re.search(r"^title: *(.+)", front[1], re.MULTILINE) if front else None
    # Chinese is typed without the space after #.
    text = re.sub(r"^(#{1,6})\u3000?(?=[^\x00-\x7f])", r"\1 ", text[front.end() if front else 0 :], flags=re.MULTILINE)
    blocks = _read(path, MarkdownIt().enable(["table", "strikethrough"]).render(text))
    return [Block(title[1].strip("\"' "), 1), *blocks] if title else blocks


def read_html(path: Path) -> list[Block]:
    return _read(path, read_text(path))


def _read(path: Path, html: str) -> list[Block]:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        page = BeautifulSoup(html, "lxml")
    title = [Block(unwrapped([page.title.get_text()]), 1)] if page.title and not page.h1 else []
    for tag in page.select(f"{_NOT_CONTENT}, del, s"):
        tag.clear()  # to remove a tag, as to replace one, searches all its siblings
    for link in page.select("a[href^=http]"):
        if not link.find_parent(list(_HEADINGS)):
            link.append(address_after(link.get_text(), str(link["href"])))
    for line_break in page.find_all("br"):
        line_break.append(_BREAK)
    try:
        blocks = list(_blocks(page.main or page))
    except RecursionError:
        raise refusal(path, "its elements are nested too deeply", "Save it as plain text.") from None
    return [*title, *blocks] if blocks else []


def _blocks(parent: Tag, marker: str = "") -> Iterator[Block]:
    """`marker` starts the first paragraph of a list item."""
    run: list[PageElement] = []
    for child in [*parent.children, None]:
        if child is not None and _is_inline(child):
            run.append(child)
            continue
        for block in _paragraphs(run) if child is None else [*_paragraphs(run), *_element(child)]:
            yield Block(marker + block.text, is_item=True) if marker and not block.level else block
            marker = ""
        run = []


def _is_inline(node: PageElement) -> bool:
    return not isinstance(node, Tag) or (node.name in _INLINE and not node.find(["p", "div", "table", *_HEADINGS]))


def _element(tag: PageElement) -> Iterator[Block]:
    assert isinstance(tag, Tag)
    if tag.name in _HEADINGS:
        yield Block(_text(tag).rstrip("¶# "), _HEADINGS[tag.name])
    elif tag.name == "table" and not tag.find(["table", "h1", "h2", "h3"]):  # else it only lays out the page
        rows = [row.find_all(["th", "td"]) for row in tag.find_all("tr")]
        has_header = bool(rows) and (all(cell.name == "th" for cell in rows[0]) or len(rows[0]) > 2)
        yield from _element(tag.caption) if tag.caption else ()
        yield from from_table([[_text(cell) for cell in row] for row in rows], has_header=has_header)
    elif tag.name in ("ul", "ol"):
        for number, item in enumerate(tag.find_all(recursive=False), 1):
            yield from _blocks(item, f"{number}. " if tag.name == "ol" else "- ")
    else:
        yield from _blocks(tag)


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
