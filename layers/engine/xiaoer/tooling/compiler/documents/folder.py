"""Reads everything under knowledge/, or names each file that cannot be read."""

from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.knowledge.entries import Entry
from xiaoer.tooling.compiler import tables
from xiaoer.tooling.compiler.documents import chunks
from xiaoer.tooling.compiler.documents.blocks import Block
from xiaoer.tooling.compiler.documents.faq import read_faq
from xiaoer.tooling.compiler.text_files import mention, refusal

MAX_PASSAGES = 50_000
# By name, so that a build imports only the libraries that its files need.
_READERS = {
    ".md": "markup.read_markdown",
    ".markdown": "markup.read_markdown",
    ".html": "markup.read_html",
    ".htm": "markup.read_html",
    ".txt": "plain.read_plain",
    ".pdf": "pdf.read_pdf",
    ".docx": "word.read_word",
}
_SAVE_AS = {
    **dict.fromkeys([".xls", ".xlsm", ".ods", ".et", ".numbers"], ".xlsx"),
    **dict.fromkeys([".doc", ".rtf", ".odt", ".wps", ".pages"], ".docx"),
    **dict.fromkeys([".ppt", ".pptx"], ".pdf"),
}
_PAGE_PARTS = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ico", ".css", ".js", ".woff", ".woff2"}
_NOT_KNOWLEDGE = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__"}


def read_knowledge(root: Path) -> list[Entry]:
    found: list[Entry] = []
    mistakes: list[Mistake] = []
    for path in _files(root) if root.is_dir() else ():
        if path.parent == root and path.stem in ("intents", "synonyms") and path.suffix.lower() in (".yaml", ".yml"):
            continue
        try:
            found += _read(path, path.relative_to(root).as_posix())
        except Mistakes as refused:
            mistakes += refused.mistakes
        if len(found) > MAX_PASSAGES:
            raise refusal(
                path, f"this file takes knowledge/ over the limit of {MAX_PASSAGES:,} passages", "Remove some."
            )
    if mistakes:
        raise Mistakes(*mistakes)
    return found


def _files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        # Office keeps a ~$ file beside each one that is open.
        if not path.name.startswith((".", "~$")) and path.name.lower() not in _NOT_KNOWLEDGE:
            yield from _files(path) if path.is_dir() else [path]


def _read(path: Path, source: str) -> list[Entry]:
    suffix = path.suffix.lower()
    if suffix in tables.SUFFIXES:
        return read_faq(path, source)
    if suffix in _PAGE_PARTS:
        mention(path, "left out, as only text is searched")
        return []
    if suffix not in _READERS:
        kinds = _SAVE_AS.get(suffix) or f"one of {', '.join([*tables.SUFFIXES, *_READERS])}"
        raise refusal(
            path, "this kind of file cannot be searched", f"Save it as {kinds}, or move it out of knowledge/."
        )
    module, function = _READERS[suffix].split(".")
    read: Callable[[Path], list[Block]] = getattr(import_module(f"{__package__}.{module}"), function)
    found = list(chunks.entries(read(path), source))
    if not found:
        raise refusal(path, "this file holds no text", "Write something in it, or remove it. Pictures are not read.")
    return found
