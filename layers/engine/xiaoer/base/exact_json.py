"""JSON in which 19.90 stays 19.90: fractions are read as decimals, never as floats."""

from decimal import Decimal
from typing import Any

import simplejson
from pydantic import BaseModel

_MOST_PLACES = 100


def dumps(value: object, *, sort_keys: bool = False) -> str:
    return simplejson.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=sort_keys, default=_plain)


def loads(document: str | bytes) -> Any:
    return simplejson.loads(document, use_decimal=True)


def is_absurd(number: Decimal) -> bool:
    """A few characters, such as 1e300000, that would be a great many if written out."""
    return abs(number.adjusted()) > _MOST_PLACES


def written(number: Decimal) -> str:
    return str(number) if is_absurd(number) else f"{number:f}"


def _plain(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump()
    if hasattr(value, "isoformat"):
        return value.isoformat()
    raise TypeError(f"a {type(value).__name__} is not plain data")
