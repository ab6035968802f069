"""What is said of each of several products, under its own name."""

from collections.abc import Sequence
from typing import Any

from xiaoer.products import passages
from xiaoer.products.facts import Facts
from xiaoer.products.product import Passage
from xiaoer.products.requests import Request


def rows(everyone: Sequence[Facts], request: Request) -> list[dict[str, Any]]:
    said = [term.word for term in request.terms]
    quotes = [passages.speaking_of(facts.product, said, facts.language) for facts in everyone]
    return [_row(facts, request, quote, any(quotes)) for facts, quote in zip(everyone, quotes, strict=True)]


def _row(facts: Facts, request: Request, quote: Passage | None, some_have_a_quote: bool) -> dict[str, Any]:
    """A column that is asked for goes before the product's text, and that before all its attributes."""
    wording, order = request.wording, request.wording.order
    asked = facts.headers_asked([*wording.facets, *(order.split("_")[1:] if order else ())], request.terms)
    narrowed = facts.narrowed(request.terms)
    is_of_a_figure = wording.has("price", "stock", "least_price", "most_price") or (order and not some_have_a_quote)
    is_narrow = bool(asked or (is_of_a_figure and not wording.has("compare")))
    is_of_its_text = some_have_a_quote and not (is_narrow or narrowed.used)
    is_brief = is_narrow or (is_of_its_text and not wording.has("compare"))
    summary = "" if is_brief else facts.summary()
    if is_of_its_text and quote:
        summary = " ".join([*quote.questions[:1], quote.text])  # an FAQ row's "Yes." means nothing alone
    return {
        "name": facts.name,
        "price": facts.price(narrowed.variants),
        "attributes": facts.attributes(asked if is_brief else facts.product.headers(facts.language)),
        "summary": summary,
        "is_silent": is_of_its_text and is_brief and not quote,
        "sold_out": all(variant.available is False for variant in narrowed.variants or facts.product.variants),
    }
