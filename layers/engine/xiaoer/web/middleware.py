from starlette.datastructures import MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from xiaoer.base.bodies import MAX_BODY_BYTES, read_json
from xiaoer.bootstrap import bot
from xiaoer.web.responses import problem_response

_PREFLIGHT_SECONDS = 7200  # the longest that Chromium keeps one


class Guard:
    """Refuses an oversized or deeply nested body before any work, and turns any failure into a problem document."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        try:
            body = await _read_bounded(Request(scope, receive))
            if body:
                read_json(body)
                # `curl -d` calls JSON a form unless told otherwise; with bearer keys, no form can be forged.
                headers = [header for header in scope["headers"] if header[0] != b"content-type"]
                scope = {**scope, "headers": [*headers, (b"content-type", b"application/json")]}
            await self._app(scope, _replaying(body, receive), _uncached(send) if scope["method"] == "GET" else send)
        except Exception as error:
            await (await problem_response(None, error))(scope, receive, send)


class BotOrigins(CORSMiddleware):
    def __init__(self, app: ASGIApp) -> None:
        super().__init__(
            app,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization"],
            expose_headers=["Retry-After"],
            max_age=_PREFLIGHT_SECONDS,
        )

    def is_allowed_origin(self, origin: str) -> bool:
        allowed = [entry.rstrip("/").lower() for entry in bot().setting("web")["origins"]]
        return origin.lower() in allowed or "*" in allowed


async def _read_bounded(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            break
    return bytes(body)


def _uncached(send: Send) -> Send:
    """Unless the route says otherwise. A page that asked for this itself would get a preflight with every poll."""

    async def marking(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).setdefault("cache-control", "no-store")
        await send(message)

    return marking


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
