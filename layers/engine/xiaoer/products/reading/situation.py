"""A message together with what is in view: all that the ways of reading it share."""

from collections.abc import Sequence

from xiaoer.language import grammar
from xiaoer.language.normal import normal
from xiaoer.products import passages, words
from xiaoer.products.finding import of_kind, wish_of
from xiaoer.products.indexing import Field
from xiaoer.products.mentions import goods_in
from xiaoer.products.requests import Request
from xiaoer.products.store import Store
from xiaoer.products.view import View
from xiaoer.products.wording import Term, Wording

SURE, LIKELY, POSSIBLE, DOUBTFUL, UNLIKELY = 0.92, 0.75, 0.5, 0.3, 0.15
MOST_COMPARED = 5


class Situation:
    def __init__(self, store: Store, typed: str, view: View) -> None:
        self.store, self.said = store, view.said
        self.wording = wording = Wording(typed, store)
        self.has = wording.has
        self.wish = wish = wish_of(wording, store)
        self.shown = [number for each in view.shown if (number := store.number_of(each)) is not None]
        self.focus = store.number_of(view.focus) if view.focus else None
        if self.focus is None and len(self.shown) == 1:
            self.focus = self.shown[0]
        if self.focus is None and not self.shown and not (wish.kind and wish.kind.is_known):
            self.focus = self._named_before()
        self.seen = list(dict.fromkeys([*self.shown, *([] if self.focus is None else [self.focus])]))
        self.asks_for_goods = self.has("sells", "has", "wants")
        self.is_question = "?" in wording.text or bool(grammar.finds("question", wording.text))
        self.names_a_sold_kind = bool(wish.kind and len(of_kind(store, wish.kind.word)))
        self.names_goods = self.names_a_sold_kind or bool(wish.kind and words.sort_of(wish.kind.word) == "goods")
        self.points_at_focus = self.focus is not None and self.has("pronoun")

    def about(self, products: Sequence[int], terms: Sequence[Term], sureness: float) -> Request:
        """`terms` are what is said besides naming the products."""
        wording = self.wording
        if len(products) > 1:
            return Request("compare", sureness, wording, products[:MOST_COMPARED], terms=terms)
        if terms and not wording.asks_a_fact and not self.is_spoken_of(products[0], terms):
            sureness = min(sureness, LIKELY if self.is_question else POSSIBLE)
        if not (terms or wording.asks_a_fact) and self.said and grammar.finds("follow_up", wording.text):
            earlier = Wording(self.said[-1], self.store)  # "and the first?" asks the same again
            wording = earlier if earlier.asks_a_fact else wording
        return Request("about", sureness, wording, products, terms=terms)

    def _named_before(self) -> int | None:
        """After "where is my teapot?", "how do I clean it?" is about the teapot, if the shop sells only one."""
        text = normal(self.said[-1]) if self.said else ""
        named = [words.word_of(text[start:end].rstrip("子儿")) for start, end in goods_in(self.store, text)]
        products = self.store.products_of(self.store.with_word(Field.NAME, named[0]), 2) if len(named) == 1 else []
        return products[0] if len(products) == 1 else None

    def is_spoken_of(self, number: int, terms: Sequence[Term]) -> bool:
        is_variant = bool(terms) and all(words.sort_of(term.word) in ("colour", "size") for term in terms)
        return is_variant or passages.mentions(self.store.product(number), " ".join(term.typed for term in terms))

    def prefer_seen(self, products: Sequence[int]) -> list[int]:
        if self.focus is not None and self.focus in products:
            return [self.focus]
        return [number for number in products if number in self.shown] or list(products)
