"""The catalogue as the other rooms see it. Importing this loads no numpy: the first question does."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xiaoer.products.view import View

if TYPE_CHECKING:
    from xiaoer.nlp.encoder import Encoder
    from xiaoer.products.answers import Answer, Refresh
    from xiaoer.products.product import Product
    from xiaoer.products.requests import Request
    from xiaoer.products.store import Store

FOLDER = "catalogue"  # in a compiled bot that has one


class Catalogue:
    def __init__(self, folder: Path, encoder: Callable[[], "Encoder | None"] = lambda: None) -> None:
        self._folder, self._encoder = folder, encoder
        self.read = lru_cache(16)(self._read)  # the planner and then the answer read the same words
        self.goods_in = lru_cache(16)(self._goods_in)

    @classmethod
    def of_bot(cls, compiled: Path, encoder: Callable[[], "Encoder | None"] = lambda: None) -> "Catalogue | None":
        return cls(compiled / FOLDER, encoder) if (compiled / FOLDER).is_dir() else None

    def sureness(self, words: str, view: View) -> float:
        """How surely the words are about the catalogue, from 0 to 1."""
        return self.read(words, view).sureness

    def is_asked_what_it_sells(self, text: str) -> bool:
        """Of a normal text. It is far quicker than reading it."""
        from xiaoer.products.words import cue

        return bool(cue("sells").search(text))

    def answer(self, words: str, view: View, language: str, refresh: "Refresh" = lambda products: products) -> "Answer":
        """With no words, it describes the product in focus."""
        from xiaoer.products.answers import Answer, Answerer

        if not words and view.focus and self._store.number_of(view.focus) is None:
            return Answer().say("gone")
        return Answerer(self._store, language, refresh, self._encoder).answer(self.read(words, view))

    def product(self, product_id: str) -> "Product | None":
        number = self._store.number_of(product_id)
        return None if number is None else self._store.product(number)

    def record(self, product_id: str, language: str) -> dict[str, Any] | None:
        """As plain data: the lowest price, and the stock of all its variants."""
        if (product := self.product(product_id)) is None:
            return None
        counts = [each.stock for each in product.variants if each.stock is not None]
        return {
            "id": product.id,
            "name": product.name(language),
            "about": " ".join(product.description(language)),
            "price": min((each.price for each in product.variants if each.price is not None), default=None),
            "stock": sum(counts) if counts else None,
            "variants": [each.model_dump() for each in product.variants],
        }

    def search(self, words: str, limit: int) -> list["Product"]:
        """The products that the words name or ask for, best first."""
        from xiaoer.products.finding import best

        if exact := self.product(words.strip()):
            return [exact]
        request = self.read(words, View())
        numbers = best(self._store, request.found, request.wish.order, limit) if request.found else request.products
        return [self._store.product(number) for number in numbers[:limit]]

    @property
    def categories(self) -> list[str]:
        return self._store.categories

    def _read(self, words: str, view: View) -> "Request":
        from xiaoer.products.reading.reader import read

        return read(self._store, words, view)

    def _goods_in(self, text: str) -> list[tuple[int, int]]:
        from xiaoer.products.mentions import goods_in

        return goods_in(self._store, text)

    @cached_property
    def _store(self) -> "Store":
        from xiaoer.products.store import Store

        return Store(self._folder)
