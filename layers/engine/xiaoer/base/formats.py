"""
Which format a stored model needs. Format 1 is what release 1 stored, and whatever was added later is marked:

    pinned: Annotated[bool, Since(2)] = False                        a field that format 1 cannot hold
    hint: Annotated[str, Droppable()] = ""                           a field that an older release may forget
    type: Annotated[Literal["text", "file"], Since(2, "file")]       a new value of an old field
    @Since(2) above a class                                          a new kind of step
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel
from pydantic.fields import FieldInfo

FORMAT = 2  # the newest that this release reads
_Model = TypeVar("_Model", bound=type[BaseModel])
CLASS_FORMATS: dict[type[BaseModel], int] = {}


class Since:
    """With neither `values` nor `when`, any value but the field's default needs the format."""

    def __init__(self, format: int, *values: object, when: Callable[[Any], bool] | None = None) -> None:
        self.format, self.values, self.when = format, values, when

    def __call__(self, model: _Model) -> _Model:
        CLASS_FORMATS[model] = self.format
        return model

    def covers(self, value: object) -> bool:
        if self.when:
            return self.when(value)
        return not self.values or any(one in self.values for one in (value if isinstance(value, list) else [value]))


class Droppable:
    """An older release ignores the field and loses it at its next write, and no harm comes of that."""


def format_of(value: object) -> int:
    """The oldest format that holds all of it, so that a rollback strands as little as it can."""
    if isinstance(value, dict | list | tuple):
        return max(map(format_of, value.values() if isinstance(value, dict) else value), default=1)
    if not isinstance(value, BaseModel):
        return 1
    needed = CLASS_FORMATS.get(type(value), 1)
    for name, default, marks in _kept_fields(type(value)):
        if (held := getattr(value, name)) != default:  # a default is not stored
            needed = max(needed, format_of(held), *(mark.format for mark in marks if mark.covers(held)))
    return needed


def is_droppable(field: FieldInfo) -> bool:
    return any(isinstance(mark, Droppable) for mark in field.metadata)


def marks_of(field: FieldInfo) -> list[Since]:
    return [mark for mark in field.metadata if isinstance(mark, Since)]


@cache
def _kept_fields(model: type[BaseModel]) -> list[tuple[str, object, list[Since]]]:
    return [
        (name, field.get_default(call_default_factory=True), marks_of(field))
        for name, field in model.model_fields.items()
        if not field.exclude and not is_droppable(field)
    ]
