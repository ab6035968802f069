"""Every response is exact JSON, and every error a problem document."""

from typing import Any

from botocore.exceptions import BotoCoreError, ClientError
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse

from xiaoer.base import exact_json
from xiaoer.base.logs import log_failure
from xiaoer.base.problems import CONTENT_TYPE, Problem, invalid_fields


class ExactResponse(JSONResponse):
    def render(self, content: Any) -> bytes:
        return exact_json.dumps(content).encode()


class FieldError(BaseModel):
    field: str
    detail: str


class ProblemDocument(BaseModel):
    type: str
    title: str
    status: int
    detail: str
    errors: list[FieldError] = []


def as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, RequestValidationError):
        return invalid_fields({**entry, "loc": entry["loc"][1:]} for entry in error.errors())
    if isinstance(error, HTTPException):
        return Problem(error.status_code, f"{error.detail}.", headers=error.headers)
    log_failure("request failed", error)
    if isinstance(error, BotoCoreError | ClientError):
        return Problem(503, "Storage did not answer. Send the same request again.", headers={"Retry-After": "2"})
    return Problem(500, "Something went wrong; the function's log has the cause.")


async def problem_response(request: Request | None, error: Exception) -> ExactResponse:
    problem = as_problem(error)
    return ExactResponse(problem.document(), problem.status, problem.headers, CONTENT_TYPE)
