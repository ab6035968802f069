"""What every kind of document is read into."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from xiaoer.base.text import bare
from xiaoer.knowledge.sentences import WIDE, size
from xiaoer.tooling.compiler.documents.faq import COLUMNS

MINOR = 7  # the level of a heading that only looks like one: a bold line, a question on its own
ITEM = re.compile(r"[-*•·●▪◦–]\s|[•●▪◦①-⑳]|\d{1,2}(?:[.)]\s|[、）]|\.(?=[^\x00-\x7f]))|[(（]\d{1,2}[)）]")
ASKS = re.compile(r"(?:Q|Question|问题?)\s?\d{0,3}\s?[:：]\s*", re.IGNORECASE)
REPLIES = re.compile(r"(?:A|Answer|答案?|回答)\s?\d{0,3}\s?[:：]\s*", re.IGNORECASE)
STOPS = re.compile(r"[.!?。！？:：;；][\"'”’)）]?$")
_WIDE_WRAP = re.compile(f"(?<=[{WIDE}])\n(?=[{WIDE}])")


@dataclass(frozen=True)
class Block:
    text: str
    level: int = 0  # of a heading, from 1
    is_item: bool = False  # of a list or a table: it stays with what comes before it


def unwrapped(lines: Sequence[str]) -> str:
    return " ".join(_WIDE_WRAP.sub("", "\n".join(line.strip() for line in lines)).split())


def could_head(text: str) -> bool:
    return size(text) <= 60 and not STOPS.search(text)


def from_table(rows: Sequence[Sequence[str]], *, has_header: bool) -> Iterator[Block]:
    """Each row repeats the header, so that it can be understood alone."""
    header = rows[0] if rows else []
    names = [bare(cell) for cell in header]
    places = [[names.index(name) for name in COLUMNS[key].names if name in names] for key in ("question", "answer")]
    has_header = (has_header or all(places)) and len(rows) > 1
    for row in rows[1:] if has_header else rows:
        if len(row) != len(header) or not has_header:
            yield Block((": " if len(row) == 2 else "; ").join(filter(None, row)), is_item=True)
        elif all(places):
            yield from (Block(row[places[0][0]], MINOR), Block(row[places[1][0]]))
        else:
            named = (f"{name}: {cell}" if name else cell for name, cell in zip(header, row, strict=True) if cell)
            yield Block("; ".join(named), is_item=True)
