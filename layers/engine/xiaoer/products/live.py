"""Lays the shop's current prices and stock over those of the file."""

from collections.abc import Sequence
from decimal import Decimal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from xiaoer.products.product import Product, Variant


class LiveRow(BaseModel):
    """With a `sku` or `options` it is about that variant, and otherwise about all of the product's."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
    sku: str | None = None
    options: list[str] = []  # the variant's values, such as ["Blue", "M"]
    price: Decimal | None = Field(None, ge=0)
    stock: int | None = None
    available: bool | None = None

    def is_about(self, product: Product, variant: Variant) -> bool:
        if self.id != product.id or len(product.variants) == 1:
            return self.id == product.id
        if self.sku and variant.sku:
            return self.sku == variant.sku
        return set(self.options) <= set(variant.attributes.values()) and bool(self.options or not self.sku)

    def changes(self) -> dict[str, object]:
        changes: dict[str, object] = {} if self.price is None else {"price": self.price}
        if self.stock is not None or self.available is not None:
            available = self.available if self.available is not None else (self.stock or 0) > 0
            changes |= {"stock": self.stock and max(self.stock, 0), "available": available}
        return changes


def with_live(products: Sequence[Product], result: object) -> list[Product]:
    """Raises ValueError for a result of another shape."""
    rows = TypeAdapter(list[LiveRow]).validate_python(result)

    def refreshed(product: Product, variant: Variant) -> Variant:
        row = next((row for row in rows if row.is_about(product, variant)), None)
        return variant.model_copy(update=row.changes()) if row else variant

    return [each.model_copy(update={"variants": [refreshed(each, v) for v in each.variants]}) for each in products]
