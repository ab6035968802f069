"""Where a message names some goods, which no bot's examples can all foresee."""

from collections.abc import Sequence
from itertools import takewhile

from xiaoer.language import grammar


def with_an_order(text: str) -> str:
    """For words whose order number was masked: "where is" alone is about the shop."""
    return f"{text} my order" if text.isascii() else f"我的订单{text}"


def without_the_unwanted(text: str) -> str:
    """Of "a replacement instead of a refund", only the first half says what is asked for."""
    other = grammar.finds("in_place_of", text)
    return text[: other.start()] if other else text


def with_items(text: str, goods: Sequence[tuple[int, int]]) -> str:
    """With the topic library's word for any product in each of these places."""
    not_goods = grammar.entries("not_goods", text)
    for start, end in sorted(goods, reverse=True):
        if text[start:end] not in not_goods:
            text = text[:start] + ("item" if text[start:end].isascii() else "商品") + text[end:]
    return text


def without_items(text: str) -> str:
    return text.replace("item", " ").replace("商品", " ")


def as_an_order(text: str, *, is_a_question: bool) -> str:
    """ "Where are my headphones" becomes "where are my order". "Where is the Louvre" stays as it is."""
    if grammar.finds("foreign_service", text):
        return text
    not_goods = set(grammar.entries("not_goods", text))
    may_be_owned = not is_a_question or grammar.finds("owned", text) or grammar.finds("goods_come", text)
    for place in list(grammar.finds_all("goods", text))[::-1]:
        start, name = place.start(), place[0]
        if name.isascii():
            words = takewhile(lambda word: not (grammar.is_common(word) or word in not_goods), name.split())
            name = " ".join(words) if may_be_owned else ""
        if name and name not in not_goods:
            text = text[:start] + ("order" if name.isascii() else "订单") + text[start + len(name) :]
    return text.replace("order order", "order")
