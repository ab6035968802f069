"""Which tools of the bot's MCP servers a model may use."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from xiaoer.base import clock
from xiaoer.base.logs import logger
from xiaoer.base.secrets import MissingSecret, Secrets, resolve
from xiaoer.base.text import clip
from xiaoer.chain.config import McpServer
from xiaoer.chain.context import ToolOffer
from xiaoer.llm.tool_loop import ToolFailed, tool_name

if TYPE_CHECKING:
    from mcp.types import Tool

_FRESH_FOR = 300
_LEFT_ALONE_FOR = 30  # a server that hangs would otherwise hold up every question
_LONGEST_LISTING = 4


@dataclass(frozen=True)
class Listing:
    offers: list[ToolOffer]
    notes: list[str]
    stale_at: float


@dataclass(frozen=True)
class McpServers:
    configs: Mapping[str, McpServer]
    secrets: Secrets
    _listings: dict[str, Listing] = field(default_factory=dict)

    def is_on(self, name: str) -> bool:
        try:
            return bool(self._settings(name).url)
        except MissingSecret:
            return False

    def listing(self, name: str) -> Listing:
        if name not in self._listings or self._listings[name].stale_at <= clock.now():
            self._listings[name] = self._discover(name)
        return self._listings[name]

    def call(self, offer: ToolOffer, arguments: dict[str, Any], seconds: float) -> str:
        from xiaoer.chain.tools import mcp_client

        server = self._settings(offer.server)
        try:
            return mcp_client.call_tool(server, offer, arguments, min(server.timeout, seconds))
        except mcp_client.NoAnswer as error:
            logger.warning("MCP tool did not answer", extra={"server": offer.server, "cause": str(error)})
            raise ToolFailed("the tool did not answer.") from None

    def _discover(self, name: str) -> Listing:
        from xiaoer.chain.tools import mcp_client  # the SDK takes a second to import

        server = self._settings(name)
        try:
            tools = mcp_client.list_tools(server, min(server.timeout, _LONGEST_LISTING))
        except mcp_client.NoAnswer as error:
            logger.warning("MCP server did not answer", extra={"server": name, "cause": str(error)})
            return Listing([], [f"{name} did not answer: {error}"], clock.now() + _LEFT_ALONE_FOR)
        absent = sorted(set(server.tools) - {tool.name for tool in tools})
        offers = [_offer(name, tool) for tool in tools if _is_allowed(server, tool)]
        return Listing(offers, [f"{name} has no tool `{tool}`" for tool in absent], clock.now() + _FRESH_FOR)

    def _settings(self, name: str) -> McpServer:
        config = self.configs[name]
        return config.model_copy(update=resolve(dict(config), self.secrets))


def _is_allowed(server: McpServer, tool: "Tool") -> bool:
    says_read_only = bool(tool.annotations and tool.annotations.read_only_hint)
    return tool.name in server.tools or (server.trust_read_only and says_read_only)


def _offer(server: str, tool: "Tool") -> ToolOffer:
    return ToolOffer(
        kind="mcp",
        name=tool_name(f"{server}__{tool.name}"),
        description=clip(tool.description or "", 2000),
        parameters=tool.input_schema,
        server=server,
        remote_name=tool.name,
    )
