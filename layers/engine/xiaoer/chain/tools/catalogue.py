"""The catalogue, as a model's tool."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from xiaoer.base import exact_json
from xiaoer.base.text import clip
from xiaoer.chain.product_handler import LivePrices
from xiaoer.chain.tools import takes
from xiaoer.dialogue.context import TurnContext
from xiaoer.products.catalogue import Catalogue

if TYPE_CHECKING:
    from xiaoer.products.product import Product

NAME = "search_catalog"
DESCRIPTION = (
    "Finds the shop's products, with prices, stock and attributes. Give a kind with any attributes and price range, "
    'such as "blue rain jacket under 150" or "cheapest tent". A name or an id gives all about that one.'
)
PARAMETERS = takes("query", query={"type": "string", "maxLength": 300})
_FOUND, _VARIANTS = 5, 40
_TEXT_BYTES = 3000  # shared by the products found


@dataclass(eq=False, repr=False)
class CatalogueTool:
    catalogue: Callable[[], Catalogue | None]
    live: LivePrices

    def call(self, turn: TurnContext, arguments: dict[str, Any], seconds: float) -> str:
        catalogue = self.catalogue()
        assert catalogue is not None
        found = catalogue.search(arguments["query"], _FOUND)
        if not found:
            return exact_json.dumps({"products": [], "categories": catalogue.categories})
        live = self.live.of(turn, found, seconds)
        products = [_described(product, turn.language, len(found)) for product in live or found]
        return exact_json.dumps(
            {"products": products, **({} if live else {"note": "Prices and stock may be out of date."})}
        )


def _described(product: "Product", language: str, among: int) -> dict[str, Any]:
    text = "\n".join(" ".join([*passage.questions[:1], passage.text]) for passage in product.passages)
    return {
        "id": product.id,
        "name": product.name(language),
        **product.model_dump(include={"url", "image", "currency"}, exclude_defaults=True),
        "about": clip(text, _TEXT_BYTES // among),
        "variant_count": len(product.variants),
        "variants": [variant.model_dump(exclude_defaults=True) for variant in product.variants[: _VARIANTS // among]],
    }
