from dataclasses import replace

from xiaoer.products import passages, words
from xiaoer.products.reading import advising, in_view, naming, searching
from xiaoer.products.reading.situation import LIKELY, POSSIBLE, UNLIKELY, Situation
from xiaoer.products.requests import Request
from xiaoer.products.store import Store
from xiaoer.products.view import View


def read(store: Store, typed: str, view: View) -> Request:
    """The more narrowly the words point, the earlier they are tried."""
    at = Situation(store, typed, view)
    request = (
        advising.read(at) or naming.read(at) or searching.read_refinement(at) or in_view.read(at) or searching.read(at)
    )
    request = replace(request, sureness=min(request.sureness, _ceiling(at, request)))
    if request.act != "about":
        return request
    return replace(request, is_in_focus=request.products[0] == at.focus, is_in_its_row=_is_in_its_row(at, request))


def _is_in_its_row(at: Situation, request: Request) -> bool:
    """A list of sizes does not say which to choose, but measurements do."""
    product = at.store.product(request.products[0])
    facets = {words.facet_of(header) for variant in product.variants for header in variant.attributes}
    is_listed = not facets.isdisjoint(at.wording.facets) and not at.has("advice", "how_to")
    is_measured = at.wording.asks_its_size and bool(passages.with_lengths(product))
    return request.sureness >= LIKELY and not at.has("service", "after_sale") and (is_listed or is_measured)


def _ceiling(at: Situation, request: Request) -> float:
    """Words about orders and delivery are not for the catalogue, unless the product's own text has them."""
    said = [match[0] for name in ("after_sale", "service") for match in words.cue(name).finditer(at.wording.text)]
    if not said:
        return 1
    if request.act == "about" and passages.mentions(at.store.product(request.products[0]), " ".join(said)):
        return POSSIBLE if at.has("after_sale") else LIKELY
    is_search = request.act == "find" and at.names_a_sold_kind and not at.has("after_sale")
    return POSSIBLE if is_search and at.asks_for_goods else UNLIKELY
