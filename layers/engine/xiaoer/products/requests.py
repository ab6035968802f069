from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from xiaoer.products.finding import Found, Wish
from xiaoer.products.wording import Term, Wording
from xiaoer.products.words import sort_of

Act = Literal["find", "not_sold", "browse", "about", "compare", "which"]


@dataclass(frozen=True)
class Request:
    """What a message asks of the catalogue."""

    act: Act
    sureness: float
    wording: Wording
    products: Sequence[int] = ()  # that it is about; for `find`, that have been shown already
    wish: Wish = field(default_factory=Wish)
    found: Found | None = None
    terms: Sequence[Term] = ()  # what it says besides naming the products
    is_in_focus: bool = False  # it is about the product that the talk was already about
    is_in_its_row: bool = False  # that product's own cells or text have the fact that is asked for

    @property
    def is_by_need(self) -> bool:
        """It names no kind of thing, and what was found speaks of what it needs."""
        return bool(self.found and self.found.is_by_need and not self.wish.kind)

    @property
    def wants_only_advice(self) -> bool:
        """It asks what to buy, and names nothing that is sold or that is known to be goods."""
        is_goods = self.wish.kind and sort_of(self.wish.kind.word) == "goods"
        return self.act in ("not_sold", "browse") and self.wording.has("advice") and not is_goods
