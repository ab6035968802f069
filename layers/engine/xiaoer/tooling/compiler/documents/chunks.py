"""Cuts a document where its author did: at headings, then paragraphs, and only then sentences."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from xiaoer.knowledge.entries import Entry
from xiaoer.knowledge.sentences import sentences, size
from xiaoer.tooling.compiler.documents.blocks import ASKS, MINOR, REPLIES, Block

_LONGEST = 2000  # a passage, in `size`
_LONGEST_HEADING = 300
_NUMBERING = re.compile(r"^(?:- |\d{1,3}[.、)）]\s*(?!\d))")


@dataclass
class _Section:
    headings: tuple[str, ...]
    paragraphs: list[list[str]] = field(default_factory=list)  # each with the items that belong to it
    is_question: bool = False


def entries(blocks: Sequence[Block], source: str) -> Iterator[Entry]:
    for section in _sections([block for block in blocks if block.text.strip()]):
        paragraphs = ["\n".join(lines) for lines in section.paragraphs]
        whole = "\n".join(paragraphs)
        if section.is_question and paragraphs and size(whole) <= _LONGEST:
            yield Entry(source, whole, section.headings[:-1], section.headings[-1:])
        else:
            yield from (Entry(source, part, section.headings) for text in paragraphs for part in _parts(text))


def _sections(blocks: Sequence[Block]) -> list[_Section]:
    sections = [_Section(())]
    path: list[tuple[int, str]] = []
    for number, block in enumerate(blocks):
        following = blocks[number + 1] if number + 1 < len(blocks) else None
        section = sections[-1]
        is_question = _is_question(block, following) and not (
            section.is_question and not section.paragraphs and not block.level
        )
        level = block.level or (MINOR + 1 if is_question else 0)
        # A heading with nothing under it says something itself.
        if level and size(block.text) <= _LONGEST_HEADING and following and not 0 < following.level <= level:
            text = _without(ASKS, _NUMBERING.sub("", block.text))
            path = [*(step for step in path if step[0] < level), (level, text)]
            sections.append(_Section(tuple(text for _, text in path), is_question=is_question))
        elif block.level:
            sections.append(_Section(tuple(text for at, text in path if at < level), [[block.text]]))
        elif section.paragraphs and (block.is_item or _leads_on(section.paragraphs[-1][-1])):
            section.paragraphs[-1].append(block.text)
        else:
            section.paragraphs.append([_without(REPLIES, block.text) if section.is_question else block.text])
    return sections


def _is_question(block: Block, following: Block | None) -> bool:
    text = _NUMBERING.sub("", block.text)
    if following is None or size(text) > _LONGEST_HEADING or REPLIES.match(text):
        return False
    if ASKS.match(text):
        return True
    is_answered = not following.text.endswith(("?", "？"))
    return text.endswith(("?", "？")) and (block.level > 0 or (is_answered and len(sentences(text)) == 1))


def _leads_on(text: str) -> bool:
    """A long paragraph stands alone, even if it ends in a colon before a picture or a formula."""
    return text.endswith((":", "：")) and size(text) <= _LONGEST_HEADING


def _without(prefix: re.Pattern[str], text: str) -> str:
    found = prefix.match(text)
    return (text[found.end() :] if found else text) or text


def _parts(text: str) -> Iterator[str]:
    """Of about equal size, so that none is a stray sentence."""
    total = size(text)
    share = total / -(-total // _LONGEST)
    held, filled = "", 0
    for sentence in sentences(text):
        held, filled = held + sentence, filled + size(sentence)
        if filled >= share:
            yield held.strip()
            held, filled = "", 0
    if held.strip():
        yield held.strip()
