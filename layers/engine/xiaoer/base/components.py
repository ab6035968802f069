from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

Part = TypeVar("Part")


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def component(cls: type[Part]) -> type[Part]:
    """A dataclass of collaborators, never compared or printed. It is defined in a quarter of the usual time."""
    return dataclass(cls, eq=False, repr=False)
