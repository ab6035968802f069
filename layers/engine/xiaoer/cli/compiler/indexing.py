"""Reads the documents under knowledge/ into passages, and indexes them."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

from xiaoer.bot.definition import BotDefinition
from xiaoer.cli.compiler.text_files import read_text
from xiaoer.knowledge.encoding import Encodes
from xiaoer.knowledge.index import Passage, write_index


def index_knowledge(folder: Path, definition: BotDefinition, out: Path, encoder: Encodes | None = None) -> None:
    root = folder / "knowledge"
    write_index([passage for path in sorted(root.rglob("*.md")) for passage in _sections(path, root)], out)


def _sections(path: Path, root: Path) -> Iterator[Passage]:
    sections: list[tuple[str, list[str]]] = [("", [])]
    tokens = MarkdownIt().parse(read_text(path))
    for before, token in pairwise(tokens):
        if token.type == "inline":
            text = "".join(" " if part.type == "softbreak" else part.content for part in token.children or ())
            if before.type == "heading_open":
                sections.append((text, []))
            else:
                sections[-1][1].append(text)
    source = path.relative_to(root).as_posix()
    return (Passage(source=source, title=title, text="\n".join(lines)) for title, lines in sections if lines)
