from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from xiaoer.products.finding import Found, Wish
from xiaoer.products.wording import Term, Wording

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
