"""A product's facts in the words of its rows, for the phrases and cards to show."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from xiaoer.dialogue.messages import Card, ObjectRef
from xiaoer.language.normal import has_chinese
from xiaoer.products import words
from xiaoer.products.indexing import stated_values
from xiaoer.products.product import Product, Variant, values_of
from xiaoer.products.view import OBJECT_TYPE
from xiaoer.products.wording import Term

_MOST_VALUES = 12
_SUMMARY = 140  # characters


@dataclass(frozen=True)
class Narrowed:
    variants: list[Variant]  # that have every value asked for
    used: list[Term]  # the terms that ask for a value, whether or not it has it
    lacking: list[Term]


@dataclass(frozen=True)
class Facts:
    product: Product
    language: str

    @property
    def name(self) -> str:
        return self.product.name(self.language)

    def money(self, amount: Decimal) -> str:
        currency = self.product.currency
        figure = f"{amount:f}" if amount.as_tuple().exponent == 0 else f"{amount:.2f}"
        return f"{figure} {currency}" if currency.isalpha() else f"{currency}{figure}"

    def price(self, variants: Sequence[Variant] = ()) -> str:
        prices = [each.price for each in variants or self.product.variants if each.price is not None]
        return "–".join(dict.fromkeys(map(self.money, (min(prices), max(prices))))) if prices else ""

    def label(self, header: str) -> str:
        facet = words.facet_of(header)
        if facet and has_chinese(header) != self.language.startswith("zh"):
            return words.facet_label(facet, self.language)
        name = re.sub(r"\s*[(（].*", "", header).replace("_", " ") or header
        return name[0].upper() + name[1:]

    def attributes(self, headers: Sequence[str], variants: Sequence[Variant] = ()) -> list[dict[str, Any]]:
        listed = ((header, values_of(variants or self.product.variants, header)) for header in headers)
        return [{"label": self.label(header), "values": values[:_MOST_VALUES]} for header, values in listed if values]

    def headers_asked(self, facets: Sequence[str], terms: Sequence[Term]) -> list[str]:
        """By their kind, as "how heavy" asks for a weight, or by their own words."""
        said = {gram for term in terms for each in words.alike(term.word) for gram in words.grams(each)}
        own = {
            header: words.grams(words.word_of(self.label(header).removeprefix("是否")))
            for header in self.product.headers(self.language)
        }
        return [
            h for h, grams in own.items() if words.facet_of(h) in facets or 2 * len(said & set(grams)) >= len(grams) > 0
        ]

    def variant_name(self, variant: Variant) -> str:
        values = (variant.attributes.get(header) for header in self.product.options(self.language))
        return " / ".join(filter(None, values)) or (variant.sku if len(self.product.variants) > 1 else "")

    def stock(self, variants: Sequence[Variant]) -> list[dict[str, Any]]:
        return [
            {
                "name": self.variant_name(each),
                "count": each.stock,
                "available": each.available,
                "price": self.price([each]),
            }
            for each in sorted(variants, key=lambda each: each.available is False)[:_MOST_VALUES]
        ]

    def narrowed(self, terms: Sequence[Term]) -> Narrowed:
        """A value that is exactly the word goes before one that only holds it: "blue" before "navy blue"."""
        variants, used, lacking = list(self.product.variants), [], []
        facets = {words.facet_of(header) for header in self.product.headers(self.language)}
        sizes = [
            value for variant in variants for h, value in variant.attributes.items() if words.facet_of(h) == "size"
        ]
        for term in terms:
            fits = {id(variant): _fit(variant, term) for variant in self.product.variants}
            is_size = term.word[0].replace(".", "").isdecimal() and any(size[0].isdecimal() for size in sizes)
            if closest := max(fits.values()):
                variants = [variant for variant in variants if (fits[id(variant)] == closest) != term.is_refused]
            elif is_size or (words.sort_of(term.word) in ("colour", "size") and words.sort_of(term.word) in facets):
                variants = []
                lacking.append(term)
            else:
                continue
            used.append(term)
        return Narrowed(variants, used, lacking)

    def states(self, header: str, terms: Sequence[Term]) -> bool:
        cells = (Variant(attributes={header: value}) for value in values_of(self.product.variants, header))
        return any(_fit(cell, term) for cell in cells for term in terms)

    def is_choice(self, terms: Sequence[Term]) -> bool:
        """Whether they ask for a colour or a size, even one that every variant has."""
        headers = self.product.headers(self.language)
        return any(words.facet_of(header) in ("colour", "size") and self.states(header, terms) for header in headers)

    def summary(self) -> str:
        text = next(iter(self.product.description(self.language)), "")
        return text if len(text) <= _SUMMARY else text[: _SUMMARY - 1].rstrip() + "…"

    def card(self, variants: Sequence[Variant], sold_out: str) -> Card:
        """Its price and options are those of the variants that were asked for."""
        product, variants = self.product, variants or self.product.variants
        options = [", ".join(values_of(variants, header)[:6]) for header in product.options(self.language)[:2]]
        is_sold_out = all(variant.available is False for variant in variants)
        line = " · ".join(filter(None, [self.price(variants), *options, sold_out * is_sold_out]))
        return Card(
            title=self.name,
            content="\n".join(filter(None, [line, self.summary()])),
            image=product.image or None,
            url=product.url or None,
            object=ObjectRef(type=OBJECT_TYPE, id=product.id),
        )


def _fit(variant: Variant, term: Term) -> int:
    """2 if one of its values is the word, and 1 if one holds it."""
    values = [value for header, cell in variant.attributes.items() for value in stated_values(header, cell)]
    alike = words.alike(term.word)
    if any(value in alike for value in values):
        return 2
    return any(f" {' '.join(each)} " in f" {' '.join(value)} " for each in alike for value in values)
