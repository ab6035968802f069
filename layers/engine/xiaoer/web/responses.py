"""Every response is exact JSON, and every error a problem document."""

from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse

from xiaoer.base import exact_json
from xiaoer.base.refusals import Invalid
from xiaoer.web.errors import CONTENT_TYPE, Problem, as_problem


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


async def problem_response(request: Request | None, error: Exception) -> ExactResponse:
    if isinstance(error, RequestValidationError):
        error = Invalid.from_pydantic({**entry, "loc": entry["loc"][1:]} for entry in error.errors())
    elif isinstance(error, HTTPException):
        error = Problem(error.status_code, f"{error.detail}.", headers=error.headers)
    problem = as_problem(error)
    return ExactResponse(problem.document(), problem.status, problem.headers, CONTENT_TYPE)
