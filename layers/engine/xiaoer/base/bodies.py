"""The limits on a request's body."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from xiaoer.base.refusals import Invalid, TooLarge

MAX_BODY_BYTES = 64 * 1024
MAX_NESTING = 10

Body = TypeVar("Body", bound=BaseModel)


def read_json(raw: bytes, max_bytes: int = MAX_BODY_BYTES) -> Any:
    if len(raw) > max_bytes:
        raise TooLarge(f"The body is over {max_bytes // 1024} KB.")
    too_deep = Invalid.field("body", f"over {MAX_NESTING} levels of nesting")
    try:
        document = from_json(raw, allow_inf_nan=False)
    except ValueError as error:
        raise too_deep if "recursion" in str(error) else Invalid.field("body", f"not JSON ({error})") from None
    if _nests_deeper(document, MAX_NESTING):
        raise too_deep
    return document


def read_body(raw: bytes, model: type[Body]) -> Body:
    try:
        return model.model_validate(read_json(raw))
    except ValidationError as error:
        raise Invalid.from_pydantic(error.errors()) from None


def _nests_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_deeper(child, levels - 1) for child in children)
