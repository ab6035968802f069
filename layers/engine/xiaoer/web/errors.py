"""From an error to a problem document (RFC 9457). `webhook` imports this, so it must not import FastAPI."""

from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError

from xiaoer.base import exact_json, refusals
from xiaoer.base.logs import log_failure
from xiaoer.replies.channel import Receipt

CONTENT_TYPE = "application/problem+json"
_STATUSES = {
    refusals.Unauthenticated: 401,
    refusals.Forbidden: 403,
    refusals.NotFound: 404,
    refusals.Conflict: 409,
    refusals.Stale: 412,
    refusals.TooLarge: 413,
    refusals.Invalid: 422,
    refusals.TooFast: 429,
    refusals.UpstreamFailed: 502,
    refusals.Unavailable: 503,
}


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


def status_of(receipt: Receipt) -> int:
    return 202 if receipt.answers_later else 200


def as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if not isinstance(error, refusals.Refusal):
        log_failure("request failed", error)
        if not isinstance(error, BotoCoreError | ClientError):
            return Problem(500, "Something went wrong; the function's log has the cause.")
        error = refusals.Unavailable("Storage did not answer. Send the same request again.", retry_after=2)
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    headers = {"Retry-After": str(error.retry_after)} if error.retry_after else {}
    if status == 401 and not isinstance(error, refusals.BadSignature):
        headers["WWW-Authenticate"] = "Bearer"
    errors = error.errors if isinstance(error, refusals.Invalid) else ()
    return Problem(status, error.detail, errors=errors, headers=headers)


def gateway_problem(error: Exception) -> dict[str, Any]:
    """As a function gives it to API Gateway."""
    problem = as_problem(error)
    headers = {"Content-Type": CONTENT_TYPE, **problem.headers}
    return {"statusCode": problem.status, "headers": headers, "body": exact_json.dumps(problem.document())}
