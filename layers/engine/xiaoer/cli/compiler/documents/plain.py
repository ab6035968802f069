"""Text with no markup, whose paragraphs and headings show only in the shape of its lines."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from xiaoer.cli.compiler.documents.blocks import ASKS, ITEM, MINOR, REPLIES, STOPS, Block, could_head, unwrapped
from xiaoer.cli.compiler.text_files import read_text
from xiaoer.knowledge.sentences import size

_RULE = re.compile(r"[-=_*~—\s]+")
_MARKED = re.compile(
    r"#{1,6}\s*(?=\D)(.+)|【([^】]+)】|((?:[一二三四五六七八九十]+、|第[一二三四五六七八九十百\d]+[章节条]).+)"
)
_LABELLED = re.compile(r"[^:：.,，。]{1,24}(?:: |：)")
_WRAPS = range(50, 200)  # the widths, in columns, at which editors and pages break lines


def read_plain(path: Path) -> list[Block]:
    return from_lines(read_text(path).splitlines())


def from_lines(lines: Sequence[str]) -> list[Block]:
    paragraphs = list(_paragraphs(["" if _RULE.fullmatch(line) else line.strip() for line in lines]))
    blocks = []
    for number, (text, after_blank) in enumerate(paragraphs):
        following = paragraphs[number + 1][0] if number + 1 < len(paragraphs) else ""
        leads = following and (not could_head(following) or _is_detail(following) or not number)
        if (marked := _MARKED.fullmatch(text)) and could_head(text):
            blocks.append(Block(marked[marked.lastindex or 0], 2))
        elif (
            could_head(text)
            and leads
            and not (_LABELLED.match(text) or (ITEM.match(text) and _is_listed(blocks, following)))
        ):
            blocks.append(Block(text, MINOR if number else 1))
        else:
            blocks.append(Block(text, is_item=bool(ITEM.match(text)) or (not after_blank and could_head(text))))
    return blocks


def _is_detail(text: str) -> bool:
    return bool(ITEM.match(text) or _LABELLED.match(text))


def _is_listed(before: list[Block], following: str) -> bool:
    """Else a numbered line is a numbered heading."""
    return bool(ITEM.match(following)) or (bool(before) and before[-1].is_item)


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
    if ITEM.match(line) or ASKS.match(line) or REPLIES.match(line) or _MARKED.fullmatch(line):
        return False
    if not STOPS.search(before):
        is_full = _columns(before) >= 0.75 * min(max(margin, _WRAPS.start), 100)
        return is_full or before.endswith((",", "，", "、")) or (line[0].islower() and not could_head(before))
    # A sentence may end just at the margin. Then the next word would not have fitted.
    next_word = len(line.split()[0]) if line[0].isascii() else 1
    return margin in _WRAPS and _columns(before) + next_word >= margin and not could_head(line)


def _columns(line: str) -> int:
    return (size(line) + len(line)) // 2
