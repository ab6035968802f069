import pkgutil
from importlib import import_module
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from xiaoer.web import routes
from xiaoer.web.errors import CONTENT_TYPE
from xiaoer.web.middleware import BotOrigins, Guard
from xiaoer.web.responses import ExactResponse, ProblemDocument, problem_response


def create_app(*only: str) -> FastAPI:
    """With every file of routes/, or `only` some: loading them all is a tenth of a cold start."""
    problem: dict[str, Any] = {
        "description": "A problem document (RFC 9457)",
        "content": {CONTENT_TYPE: {"schema": {"$ref": "#/components/schemas/ProblemDocument"}}},
        "model": ProblemDocument,
    }
    app = FastAPI(
        title="xiaoer",
        version="1",
        docs_url=None,  # FastAPI's own pages load scripts from a CDN
        redoc_url=None,
        redirect_slashes=False,
        default_response_class=ExactResponse,
        responses={"4XX": problem, "5XX": problem},
        exception_handlers={HTTPException: problem_response, RequestValidationError: problem_response},
    )
    for name in only or [module.name for module in pkgutil.iter_modules(routes.__path__)]:
        app.include_router(import_module(f"{routes.__name__}.{name}").router)
    app.add_middleware(Guard)
    app.add_middleware(BotOrigins)
    return app
