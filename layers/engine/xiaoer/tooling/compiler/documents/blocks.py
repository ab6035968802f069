"""What every kind of document is read into."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from xiaoer.knowledge.sentences import WIDE, size
from xiaoer.tooling.compiler.raised_text import resolved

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
    return " ".join(resolved(_WIDE_WRAP.sub("", "\n".join(line.strip() for line in lines))).split())


def could_head(text: str) -> bool:
    return size(text) <= 60 and not STOPS.search(text)
