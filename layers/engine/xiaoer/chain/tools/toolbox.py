"""Makes the tools of one answer: those that the agent lists, and those that the stages offered."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from xiaoer.base import exact_json
from xiaoer.chain.citations import Citations
from xiaoer.chain.config import ChainSettings
from xiaoer.chain.context import ChatContext, ToolOffer
from xiaoer.chain.tools import catalogue
from xiaoer.chain.tools.mcp_servers import McpServers
from xiaoer.chain.tools.memory import Memories
from xiaoer.chain.tools.search import SearchEngine
from xiaoer.chain.tools.shop_actions import ShopActions
from xiaoer.chain.tools.skills import Skills
from xiaoer.dialogue.context import TurnContext
from xiaoer.llm.messages import ToolSpec
from xiaoer.llm.tool_loop import Tool, ToolRefused, tool_name
from xiaoer.replies.tools import AGENT, ReplyTools

MAX_SENDS = 5
Run = Callable[[dict[str, Any], float], str]


@dataclass(eq=False, repr=False)
class ToolSources:
    """Both the stages that offer these tools and the turn that runs them have one."""

    mcp: McpServers
    skills: Skills
    search: SearchEngine
    memories: Memories


@dataclass(eq=False, repr=False)
class Toolbox:
    settings: ChainSettings
    sources: ToolSources
    actions: ShopActions
    replies: ReplyTools
    products: catalogue.CatalogueTool

    def open(self, turn: TurnContext, context: ChatContext, citations: Citations) -> dict[str, Tool]:
        tools, sent = [], list[str]()
        for name in self.settings.agent(context.agent_id).tools if context.can_use_tools else ():
            if name in self.actions.shop.actions:
                tools.append(_checked(name, *self.actions.describe(name), partial(self.actions.call, turn, name)))
            elif self.replies.is_on(name):
                tools.append(_checked(name, *self.replies.describe(name), partial(self._send, turn, sent, name)))
        if context.can_use_tools and self.products.catalogue():
            search = partial(self.products.call, turn)
            tools.append(_checked(catalogue.NAME, catalogue.DESCRIPTION, catalogue.PARAMETERS, search))
        for offer in context.tools:
            if offer.kind == "mcp":  # its server checks the arguments; a stranger's schema could name a URL to fetch
                spec = _spec(offer.name, offer.description, offer.parameters)
                tools.append(Tool(spec, partial(self.sources.mcp.call, offer)))
            else:
                run = partial(self._run_built_in, context, citations, offer)
                tools.append(_checked(offer.name, offer.description, offer.parameters, run))
        return {tool.spec.name: tool for tool in tools}

    def _run_built_in(
        self, context: ChatContext, citations: Citations, offer: ToolOffer, arguments: dict[str, Any], seconds: float
    ) -> str:
        if offer.kind == "skill":
            return self.sources.skills.load(**arguments)
        if offer.kind == "search":
            found = self.sources.search.search(arguments["query"], context.language, seconds)
            return citations.number(found) or "Nothing was found."
        memory = self.sources.memories.of(context)
        return memory.remember(arguments["fact"]) if offer.name == "remember" else memory.forget(arguments["id"])

    def _send(self, turn: TurnContext, sent: list[str], name: str, arguments: dict[str, Any], seconds: float) -> str:
        if len(sent) >= MAX_SENDS:
            raise ToolRefused(f"at most {MAX_SENDS} things can be sent with one answer.")
        result = self.replies.call(turn, name, arguments, AGENT)
        if not result.success:
            raise ToolRefused(result.reason)
        sent.append(name)
        return "It will be sent with your answer."


def _spec(name: str, description: str, schema: dict[str, Any]) -> ToolSpec:
    schema = {"properties": {}, **schema}  # JSON Schema lets an object leave them out, and some vendors do not
    return ToolSpec(tool_name(name), description, json.loads(exact_json.dumps(schema)))  # SDKs cannot write decimals


def _checked(name: str, description: str, schema: dict[str, Any], run: Run) -> Tool:
    def check_and_run(arguments: dict[str, Any], seconds: float) -> str:
        from jsonschema import Draft202012Validator

        given = {key: value for key, value in arguments.items() if value is not None}  # models write null for "none"
        if error := next(iter(Draft202012Validator(schema).iter_errors(given)), None):
            raise ToolRefused(f"{'.'.join(map(str, error.path)) or 'arguments'}: {error.message[-300:]}")
        return run(given, seconds)

    return Tool(_spec(name, description, schema), check_and_run)
