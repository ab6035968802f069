"""Refusals, as RFC 9457 problem documents, and the limits on a request's body."""

from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

CONTENT_TYPE = "application/problem+json"
MAX_BODY_BYTES = 64 * 1024
MAX_NESTING = 10

Body = TypeVar("Body", bound=BaseModel)


class Problem(Exception):
    def __init__(
        self,
        status: int,
        detail: str,
        *,
        errors: Iterable[Mapping[str, str]] = (),
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(detail)
        self.status = status
        self.detail = detail
        self.errors = list(errors)
        self.headers = dict(headers or {})

    def document(self) -> dict[str, Any]:
        title = HTTPStatus(self.status).phrase
        document = {"type": "about:blank", "title": title, "status": self.status, "detail": self.detail}
        return {**document, "errors": self.errors} if self.errors else document


def invalid(field: str, reason: str) -> Problem:
    return invalid_fields([{"loc": [field], "msg": reason}])


def invalid_fields(errors: Iterable[Mapping[str, Any]]) -> Problem:
    """From pydantic's errors."""
    named = [
        {
            "field": ".".join(str(part) for part in error["loc"])[:200] or "body",
            "detail": error["msg"].removeprefix("Value error, "),
        }
        for error in list(errors)[:10]
    ]
    return Problem(422, "; ".join(f"{error['field']}: {error['detail']}" for error in named), errors=named)


def read_json(raw: bytes, max_bytes: int = MAX_BODY_BYTES) -> Any:
    if len(raw) > max_bytes:
        raise Problem(413, f"The body is over {max_bytes // 1024} KB.")
    too_deep = invalid("body", f"over {MAX_NESTING} levels of nesting")
    try:
        document = from_json(raw, allow_inf_nan=False)
    except ValueError as error:
        raise too_deep if "recursion" in str(error) else invalid("body", f"not JSON ({error})") from None
    if _nests_deeper(document, MAX_NESTING):
        raise too_deep
    return document


def read_body(raw: bytes, model: type[Body]) -> Body:
    try:
        return model.model_validate(read_json(raw))
    except ValidationError as error:
        raise invalid_fields(error.errors()) from None


def _nests_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_deeper(child, levels - 1) for child in children)
