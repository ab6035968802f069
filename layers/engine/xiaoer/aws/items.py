"""The one place where a model becomes an item's `data` and `format`, and where an older item is brought up to date."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel

from xiaoer.base import exact_json
from xiaoer.base.formats import FORMAT, format_of
from xiaoer.base.refusals import Unavailable

Item = dict[str, Any]
_Model = TypeVar("_Model", bound=BaseModel)
# Each takes an item of its format to the next. A format that only adds to the one before, as 2 does, needs no entry.
MIGRATIONS: dict[int, Callable[[Item], Item]] = {}


def upgrade(item: Item) -> Item:
    stamp = item.get("format", FORMAT)
    if stamp > FORMAT:
        raise Unavailable(f"A newer xiaoer stored this in format {stamp}; this one reads up to format {FORMAT}.")
    for older in range(stamp, FORMAT):
        if older in MIGRATIONS:
            item = {**MIGRATIONS[older](item), "format": older + 1}
    return item


def stored(model: BaseModel, *, exclude: set[str] | None = None) -> Item:
    """Defaults are left out, so changing a stored model's default needs a migration."""
    data = exact_json.dumps(model.model_dump(exclude_defaults=True, exclude=exclude))
    return {"data": data, "format": format_of(model)}


def loaded(model: type[_Model], item: Item, **beside: object) -> _Model:
    return model.model_validate({**exact_json.loads(upgrade(item).get("data", "{}")), **beside})
