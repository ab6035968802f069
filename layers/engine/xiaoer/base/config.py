"""What the models of a bot's files have in common."""

import re
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

_SECONDS_IN = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}


class Config(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        serialize_by_alias=True,
        coerce_numbers_to_str=True,
        defer_build=True,  # a function builds only the models that it uses
    )


def to_seconds(value: object) -> object:
    if not isinstance(value, str):
        return value
    match = re.fullmatch(r"(\d+(?:\.\d+)?)\s*(ms|s|m|h|d)?", value.strip().lower())
    if not match:
        raise ValueError(f"{value!r} is not a length of time; write one such as 5s, 30m, 1h or 7d")
    return float(match[1]) * _SECONDS_IN[match[2] or "s"]


Duration = Annotated[float, BeforeValidator(to_seconds), Field(gt=0)]
Name = Annotated[str, Field(pattern=r"^\w[\w.-]*$", max_length=64)]
