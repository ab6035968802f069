from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from xiaoer.base.bodies import MAX_BODY_BYTES, read_json
from xiaoer.bootstrap import bot
from xiaoer.web.responses import problem_response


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
            await self._app(scope, _replaying(body, receive), send)
        except Exception as error:
            await (await problem_response(None, error))(scope, receive, send)


class BotOrigins(CORSMiddleware):
    def __init__(self, app: ASGIApp) -> None:
        super().__init__(
            app, allow_methods=["GET", "POST"], allow_headers=["Authorization"], expose_headers=["Retry-After"]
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


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
