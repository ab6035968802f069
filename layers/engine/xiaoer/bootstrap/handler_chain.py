"""The chain, its stages and their tools."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xiaoer.bootstrap.content import catalogue, index
from xiaoer.bootstrap.language_models import chain_secret, models
from xiaoer.bootstrap.messaging import reply_tools
from xiaoer.bootstrap.shop import actions, live_prices
from xiaoer.bootstrap.stack import adapters, bot, conversations, store_of, wired

if TYPE_CHECKING:
    from xiaoer.chain.runner import Chain
    from xiaoer.chain.stages import Handler, StageRunner
    from xiaoer.chain.tools.toolbox import ToolSources


@wired
def chain() -> Chain:
    from xiaoer.aws.workflow import ExpressWorkflow
    from xiaoer.chain.handlers.llm_call import LlmCall
    from xiaoer.chain.in_process import InProcessWorkflow
    from xiaoer.chain.runner import Chain
    from xiaoer.chain.tools.catalogue import CatalogueTool
    from xiaoer.chain.tools.shop_actions import ShopActions
    from xiaoer.chain.tools.toolbox import Toolbox

    config, arn = bot().definition.config, adapters().workflow_arn
    products = CatalogueTool(catalogue, live_prices())
    toolbox = Toolbox(config, _tool_sources(), ShopActions(config, actions()), reply_tools(), products)
    workflow = ExpressWorkflow(arn) if arn else InProcessWorkflow(handlers)
    return Chain(config, handlers, workflow, LlmCall(config, models(), toolbox))


@wired
def stages() -> StageRunner:
    from xiaoer.chain.stages import StageRunner

    return StageRunner(handlers())


@wired
def handlers() -> list[Handler]:
    from xiaoer.chain import custom
    from xiaoer.chain.handlers.context_collector import ContextCollector
    from xiaoer.chain.handlers.conversation import Conversation
    from xiaoer.chain.handlers.init_context import InitContext
    from xiaoer.chain.handlers.mcp import Mcp
    from xiaoer.chain.handlers.model_resolve import ModelResolve
    from xiaoer.chain.handlers.rag import Rag
    from xiaoer.chain.handlers.skill import Skill
    from xiaoer.chain.handlers.system_prompt import SystemPrompt
    from xiaoer.chain.handlers.web_search import WebSearch
    from xiaoer.chain.stages import Handler

    config, tools = bot().definition.config, _tool_sources()
    return [
        InitContext(config),
        Conversation(conversations().state),
        ModelResolve(config),
        SystemPrompt(config, config.name, config.timezone),
        Mcp(config, tools.mcp),
        Skill(config, tools.skills),
        WebSearch(config, tools.search),
        ContextCollector(config, conversations(), tools.memories),
        Rag(index),
        *custom.load(bot().extensions, Handler, chain_secret),
    ]


def _tool_sources() -> ToolSources:
    from xiaoer.chain.tools.mcp_servers import McpServers
    from xiaoer.chain.tools.memory import Memories
    from xiaoer.chain.tools.search import SearchEngine
    from xiaoer.chain.tools.skills import Skills
    from xiaoer.chain.tools.toolbox import ToolSources

    config = bot().definition.config
    return ToolSources(
        McpServers(config.mcp_servers, chain_secret),
        Skills(bot().files / "skills"),
        SearchEngine(config.web_search, chain_secret),
        Memories(store_of),
    )
