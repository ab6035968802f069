"""MCP over Streamable HTTP, through the official SDK. Each exchange has its own connection and deadline."""

import json
import logging
import ssl
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any, TypeVar

import anyio
import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CallToolResult, EmbeddedResource, TextContent, TextResourceContents, Tool

from xiaoer.base import exact_json
from xiaoer.chain.config import McpServer
from xiaoer.chain.context import ToolOffer
from xiaoer.llm.tool_loop import ToolFailed

Result = TypeVar("Result")
_MAX_PAGES = 50

for _sdk_log in ("mcp.client", "client"):  # they quote what a server sent, which can hold a customer's words
    logging.getLogger(_sdk_log).setLevel(logging.CRITICAL)


class NoAnswer(Exception):
    """The message never holds the URL, which can hold a key."""


def list_tools(server: McpServer, seconds: float) -> list[Tool]:
    return _exchange(server, seconds, _every_page)


def call_tool(server: McpServer, offer: ToolOffer, arguments: dict[str, Any], seconds: float) -> str:
    async def call(client: Client) -> CallToolResult:
        if "x-mcp-header" in str(offer.parameters):  # the SDK copies an argument to its header only once it has listed
            await _every_page(client)
        return await client.call_tool(offer.remote_name, json.loads(exact_json.dumps(arguments)))

    result = _exchange(server, seconds, call)
    parts = [part.resource if isinstance(part, EmbeddedResource) else part for part in result.content]
    text = "\n".join(part.text for part in parts if isinstance(part, TextContent | TextResourceContents))
    if result.is_error:
        raise ToolFailed(text)
    return text or exact_json.dumps(result.structured_content)


async def _every_page(client: Client) -> list[Tool]:
    tools: list[Tool] = []
    cursor = None
    for _ in range(_MAX_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if (cursor := page.next_cursor) is None:  # an empty cursor is still a cursor
            break
    return tools


def _exchange(server: McpServer, seconds: float, work: Callable[[Client], Awaitable[Result]]) -> Result:
    async def connected() -> Result:
        async with httpx2.AsyncClient(headers=server.headers, timeout=seconds, verify=_trust()) as http:
            with anyio.fail_after(seconds):
                transport = streamable_http_client(server.url, http_client=http)
                async with Client(transport, read_timeout_seconds=seconds, validate_tool_results=False) as client:
                    return await work(client)

    try:
        return anyio.run(connected)
    except Exception as error:
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        raise NoAnswer(type(error).__name__) from None


@cache
def _trust() -> ssl.SSLContext:
    """Reading the certificates takes longer than most calls."""
    return httpx2.create_ssl_context()
