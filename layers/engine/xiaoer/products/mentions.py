"""Where some words name goods that the shop sells. Every message is asked this, so it only looks words up."""

from collections.abc import Iterator, Sequence

from xiaoer.language import grammar
from xiaoer.products import words
from xiaoer.products.indexing import Field
from xiaoer.products.store import Store, both
from xiaoer.products.words import Token, is_han

_LONGEST = 300  # characters that are read


def goods_in(store: Store, text: str) -> list[tuple[int, int]]:
    """Where each mention starts and ends in a normal text. Two that touch are one."""
    found: list[tuple[int, int]] = []
    for start, end in _mentions(store, words.placed_tokens(text[:_LONGEST])):
        end += text.startswith(("子", "儿"), end)
        touches = bool(found) and not text[found[-1][1] : start].strip(" -")
        found.append((found.pop()[0] if touches else start, end))
    return found


def _mentions(store: Store, tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    at = 0
    while at < len(tokens):
        size = _in_one_name(store, tokens[at:])
        if size > 1 or _is_a_kind(store, tokens[at].text):
            yield tokens[at].start, tokens[at + size - 1].end
        at += size


def _in_one_name(store: Store, tokens: Sequence[Token]) -> int:
    """How many of the first tokens some product's name has together."""
    first = tokens[0].text
    if not is_han(first) and (len(first) < 3 or grammar.is_common(first)):
        return 1
    rows, size = store.with_word(Field.NAME, (first,)), 1
    while len(rows) and size < len(tokens) and tokens[size].start - tokens[size - 1].end <= (not is_han(first)):
        rows = both(rows, store.with_word(Field.NAME, (tokens[size - 1].text, tokens[size].text)))
        size += bool(len(rows))
    return size


def _is_a_kind(store: Store, token: str) -> bool:
    """One word of a name, such as the "office" of "Office mug", is too often meant as itself."""
    if not len(store.with_phrase(Field.KIND, (token,))):
        return False
    return bool(grammar.finds("goods", token)) if is_han(token) else not grammar.is_common(token)
