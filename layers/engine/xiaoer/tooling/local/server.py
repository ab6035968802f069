"""Serves the local stack on loopback: the template's routes through the gateway, and the /_dev routes."""

import pkgutil
from importlib import import_module
from urllib.parse import urlsplit

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from xiaoer.base.refusals import (
    Forbidden,
    TooLarge,
)
from xiaoer.tooling.local import dev_routes
from xiaoer.tooling.local.stack import LocalStack
from xiaoer.web.middleware import Guard
from xiaoer.web.responses import problem_response

_GATEWAY_LIMIT = 6 * 1024 * 1024  # of an event that Lambda takes
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class LocalServer:
    def __init__(self, stack: LocalStack) -> None:
        self._stack = stack
        handlers = {HTTPException: problem_response, RequestValidationError: problem_response}
        self._dev = FastAPI(openapi_url=None, exception_handlers=handlers)  # type: ignore[arg-type]
        self._dev.state.stack = stack
        self._dev.add_middleware(Guard)
        for module in pkgutil.iter_modules(dev_routes.__path__):
            self._dev.include_router(import_module(f"{dev_routes.__name__}.{module.name}").router, prefix="/_dev")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        path = scope["raw_path"].decode("latin-1")
        found = self._stack.gateway.route(request.method, path)
        app: ASGIApp
        if path.startswith("/_dev/"):
            refusal = Forbidden("Only this machine's own pages and programs may use /_dev.")
            app = self._dev if _is_local(request) else await problem_response(request, refusal)
        elif found and found[0].properties.get("ResponseTransferMode") == "RESPONSE_STREAM":
            app = self._stack.functions.module(found[0].function).app  # as the Web Adapter passes it on
        else:
            app = await self._through_gateway(request, f"{path}?{scope['query_string'].decode('latin-1')}")
        await app(scope, receive, send)

    async def _through_gateway(self, request: Request, target: str) -> Response:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > _GATEWAY_LIMIT:
                return await problem_response(request, TooLarge("The body is too large."))
        gateway = self._stack.gateway
        response = await run_in_threadpool(gateway.request, request.method, target, request.headers, bytes(body))
        return Response(response.body, response.status, response.headers)


def _is_local(request: Request) -> bool:
    """These routes take no key, so a web page from elsewhere must not reach them, even by rebinding its name."""
    own_origin = f"http://{request.headers.get('host')}"
    return urlsplit(own_origin).hostname in _LOOPBACK and request.headers.get("origin", own_origin) == own_origin
