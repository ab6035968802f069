"""Text with no markup, whose paragraphs and headings show only in the shape of its lines."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from xiaoer.knowledge.sentences import size
from xiaoer.tooling.compiler.documents.blocks import ASKS, ITEM, MINOR, REPLIES, STOPS, Block, could_head, unwrapped
from xiaoer.tooling.compiler.text_files import read_text

_RULE = re.compile(r"[-=_*~—\s]+")
_HASHED = re.compile(r"(#{1,6})(?: |(?=[^\x00-\x7f]))(.+)")
_MARKED = re.compile(r"【[^】]+】|(?:[一二三四五六七八九十]+、|第[一二三四五六七八九十百\d]+[章节条]).+")
_LABELLED = re.compile(r"[^:：.,，。]{1,24}(?:: |：)")
_WRAPS = range(50, 200)  # the widths, in columns, at which editors and pages break lines


def read_plain(path: Path) -> list[Block]:
    return from_lines(read_text(path).splitlines())


def from_lines(lines: Sequence[str], *, guess_headings: bool = True) -> list[Block]:
    paragraphs = list(_paragraphs(["" if _RULE.fullmatch(line) else line.strip() for line in lines]))
    blocks: list[Block] = []
    for number, (text, after_blank) in enumerate(paragraphs):
        following = paragraphs[number + 1][0] if number + 1 < len(paragraphs) else ""
        if hashed := _HASHED.fullmatch(text):
            blocks.append(Block(hashed[2], len(hashed[1])))
        elif _MARKED.fullmatch(text) and could_head(text):
            blocks.append(Block(text.strip("【】"), 2))
        elif guess_headings and _heads(text, blocks[-1] if blocks else None, following):
            blocks.append(Block(text, MINOR if blocks else 1))
        else:
            blocks.append(Block(text, is_item=bool(ITEM.match(text)) or (not after_blank and not STOPS.search(text))))
    return blocks


def _heads(text: str, before: Block | None, following: str) -> bool:
    """A short line over something that says more, unless it is one of a list."""
    if not (following and could_head(text)) or text[0].islower() or _LABELLED.match(text):
        return False
    if before and before.text.endswith((":", "：")):
        return False
    if ITEM.match(text) and (ITEM.match(following) or (before and before.is_item)):
        return False
    return not (before and could_head(following)) or bool(ITEM.match(following) or _LABELLED.match(following))


def _paragraphs(lines: list[str]) -> Iterator[tuple[str, bool]]:
    """Each with whether a blank line comes before it."""
    widths = sorted(_columns(line) for line in lines if line)
    margin = widths[len(widths) * 9 // 10] if widths else 0
    held: list[str] = []
    after_blank = True
    for line in [*lines, ""]:
        if held and not (line and _runs_on(held[-1], line, margin)):
            yield unwrapped(held), after_blank
            held, after_blank = [], False
        if line:
            held.append(line)
        else:
            after_blank = True


def _runs_on(before: str, line: str, margin: int) -> bool:
    if _HASHED.match(before) or any(start.match(line) for start in (ITEM, ASKS, REPLIES, _HASHED, _MARKED)):
        return False
    if not STOPS.search(before):
        is_full = _columns(before) >= 0.75 * min(max(margin, _WRAPS.start), 100)
        return is_full or before.endswith((",", "，", "、")) or (line[0].islower() and not could_head(before))
    # A sentence may end just at the margin. Then the next word would not have fitted.
    next_word = len(line.split()[0]) if line[0].isascii() else 1
    return margin in _WRAPS and _columns(before) + next_word >= margin and not could_head(line)


def _columns(line: str) -> int:
    return (size(line) + len(line)) // 2
