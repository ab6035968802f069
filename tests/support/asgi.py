"""ASGI apps on loopback: the local stack, for real streaming, and an MCP server built with the SDK."""

import socket
import threading
from contextlib import contextmanager

import httpx
import uvicorn

from tests.support.models import events_in


@contextmanager
def serving(app, lifespan="off"):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(app, interface="asgi3", log_config=None, lifespan=lifespan, timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join(30)


@contextmanager
def listening(url, key, **body):
    """The events of one streamed message, as they arrive."""
    with (
        httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=120, trust_env=False) as client,
        client.stream("POST", "/v1/messages/stream?debug=true", json={"sender_id": "u1", **body}) as response,
    ):
        assert response.status_code == 200, response.read()
        yield events_in(response.iter_lines())


class Warehouse:
    """An MCP server that lists one tool to a page, starting with the cursor that is easiest to mistake for none."""

    def __init__(self):
        from mcp.server.mcpserver import MCPServer
        from mcp.types import ListToolsResult, ToolAnnotations

        self.calls, self.requests = [], []

        class Paged(MCPServer):
            async def _handle_list_tools(self, context, params):
                tools, cursor = await self.list_tools(), params.cursor if params else None
                page = 0 if cursor is None else len(cursor) + 1
                return ListToolsResult(tools=[tools[page]], next_cursor="x" * page if page + 1 < len(tools) else None)

        server = Paged("warehouse", log_level="CRITICAL")

        @server.tool()
        def scrap_stock(sku: str) -> str:
            self.calls.append(("scrap_stock", sku))
            return "scrapped"

        @server.tool(annotations=ToolAnnotations(read_only_hint=True))
        def opening_hours() -> str:
            raise RuntimeError("closed")

        @server.tool(name="stock.level", description="How many are left")
        def stock_level(sku: str) -> str:
            self.calls.append(("stock.level", sku))
            return f"7 of {sku}"

        self._app = server.streamable_http_app(stateless_http=True)

    async def app(self, scope, receive, send):
        if scope["type"] == "http":
            self.requests.append({name.decode(): value.decode() for name, value in scope["headers"]})
        await self._app(scope, receive, send)
