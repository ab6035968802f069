"""A product as the shop's rows describe it."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from pydantic import BaseModel

from xiaoer.language.normal import has_chinese
from xiaoer.products import words


class Variant(BaseModel):
    sku: str = ""
    price: Decimal | None = None
    stock: int | None = None
    available: bool | None = None  # None if the shop does not say
    attributes: dict[str, str] = {}  # by the column's header

    def measure(self, name: str) -> Decimal | None:
        """Its price, its weight in grams or its capacity in millilitres."""
        if name == "price":
            return self.price
        values = (value for header, value in self.attributes.items() if words.facet_of(header) == name)
        found = (
            words.measure_of(token) for value in values for token in words.word_of(words.with_plain_figures(value))
        )
        return next((each[1] for each in found if each and each[0] == name), None)


class Passage(BaseModel):
    """A paragraph of the description, or an FAQ row with its questions."""

    text: str
    questions: list[str] = []
    source: str = ""


class Product(BaseModel):
    id: str
    names: list[str]  # one for each language that the shop gives
    categories: list[str] = []
    tags: list[str] = []
    passages: list[Passage] = []
    image: str = ""
    url: str = ""
    currency: str = ""
    variants: list[Variant]

    def name(self, language: str) -> str:
        return in_script(self.names, language)[0]

    def description(self, language: str) -> list[str]:
        return in_script([passage.text for passage in self.passages if not passage.questions], language)

    def headers(self, language: str) -> list[str]:
        """Of two columns that say the same in two languages, only the customer's."""
        by_facet: dict[str, list[str]] = {}
        for header in dict.fromkeys(header for variant in self.variants for header in variant.attributes):
            by_facet.setdefault(words.facet_of(header) or header, []).append(header)
        return [header for headers in by_facet.values() for header in in_script(headers, language)]

    def options(self, language: str) -> list[str]:
        """The headers under which its variants differ. A weight that follows from the size is not one to choose."""
        differing = [header for header in self.headers(language) if len(values_of(self.variants, header)) > 1]
        return [header for header in differing if words.facet_of(header) not in ("weight", "dimensions")] or differing


def values_of(variants: Iterable[Variant], header: str) -> list[str]:
    return list(dict.fromkeys(filter(None, (variant.attributes.get(header) for variant in variants))))


def in_script(texts: Sequence[str], language: str) -> list[str]:
    """Those in the language's script, or else all."""
    return [text for text in texts if has_chinese(text) == language.startswith("zh")] or list(texts)


def category_parts(category: str) -> list[str]:
    """Of "Camping > Tents & Tarps", broadest first."""
    return [part.strip() for part in re.split(r"[>/|,;&，、；＞]| and ", category) if part.strip()]
