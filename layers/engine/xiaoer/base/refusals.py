"""Why a request is not carried out. Each message is written for the caller, and `web/errors.py` gives it a status."""

from collections.abc import Iterable, Mapping
from typing import Any, Self


class Refusal(Exception):
    def __init__(self, detail: str, *, retry_after: int | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.retry_after = retry_after  # seconds


class Unauthenticated(Refusal):
    """The caller did not prove who they are."""


class BadSignature(Unauthenticated):
    """A platform's callback, which no bearer key would open."""


class Forbidden(Refusal):
    """The caller is known, and may not do this."""


class NotFound(Refusal): ...


class Conflict(Refusal):
    """It cannot be done as things stand."""


class Stale(Refusal):
    """It has changed since the caller read it."""


class TooLarge(Refusal): ...


class TooFast(Refusal): ...


class UpstreamFailed(Refusal):
    """A platform or a model let it down."""


class Unavailable(Refusal):
    """The same request may work later."""


class Invalid(Refusal):
    def __init__(self, errors: list[dict[str, str]]) -> None:
        super().__init__("; ".join(f"{error['field']}: {error['detail']}" for error in errors))
        self.errors = errors

    @classmethod
    def field(cls, name: str, reason: str) -> Self:
        return cls.from_pydantic([{"loc": [name], "msg": reason}])

    @classmethod
    def from_pydantic(cls, errors: Iterable[Mapping[str, Any]]) -> Self:
        return cls(
            [
                {
                    "field": ".".join(str(part) for part in error["loc"])[:200] or "body",
                    "detail": error["msg"].removeprefix("Value error, "),
                }
                for error in list(errors)[:10]
            ]
        )
