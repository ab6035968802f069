"""Puts the chain and the models together. It is given all that does I/O, so it also runs with no stack."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from xiaoer.actions.python import Store
from xiaoer.actions.runner import ActionRunner
from xiaoer.base.components import component
from xiaoer.base.logs import BotFault
from xiaoer.base.secrets import Secrets
from xiaoer.bot.compiled import CompiledBot
from xiaoer.chain import custom
from xiaoer.chain.handlers.llm_call import LlmCall
from xiaoer.chain.in_process import InProcessWorkflow
from xiaoer.chain.runner import Chain, Workflow
from xiaoer.chain.stages import Handler
from xiaoer.chain.tools.mcp_servers import McpServers
from xiaoer.chain.tools.memory import Memories
from xiaoer.chain.tools.search import SearchEngine
from xiaoer.chain.tools.shop_actions import ShopActions
from xiaoer.chain.tools.skills import Skills
from xiaoer.chain.tools.toolbox import Toolbox, ToolSources
from xiaoer.dialogue.ports import Transcript
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.turns import Turn
from xiaoer.knowledge.index import Index
from xiaoer.llm.advisors import Advisor
from xiaoer.llm.advisors.token_count import Ledger, TokenCount
from xiaoer.llm.models import Models
from xiaoer.replies.tools import ReplyTools


class _NoHistory:
    def latest(self, sender_id: str, limit: int) -> list[Turn]:
        return []


def _no_store(owner: str) -> Store:
    raise BotFault("there is no table to keep memories in")


@dataclass(frozen=True, kw_only=True)
class Sources:
    index: Callable[[], Index]
    secrets: Secrets | None = None  # without them, every model is off
    committed_state: Callable[[str], DialogueState | None] = lambda conversation_id: None
    transcript: Transcript = _NoHistory()  # noqa: RUF009
    store_of: Callable[[str], Store] = _no_store
    ledger: Ledger | None = None
    workflow: Workflow | None = None  # without one, the stages run in this process

    def secret(self, name: str) -> str | None:
        return self.secrets(name) if self.secrets else None


@component
class Answering:
    chain: Chain
    models: Models


def assemble_answering(bot: CompiledBot, sources: Sources, actions: ActionRunner, replies: ReplyTools) -> Answering:
    config = bot.definition.config
    handlers = cache(lambda: assemble_handlers(bot, sources))
    models = Models(config.models, sources.secrets, cache(lambda: _advisors(bot, sources)))
    toolbox = Toolbox(config, _tool_sources(bot, sources), ShopActions(config, actions), replies)
    workflow = sources.workflow or InProcessWorkflow(handlers)
    return Answering(Chain(config, handlers, workflow, LlmCall(config, models, toolbox)), models)


def assemble_handlers(bot: CompiledBot, sources: Sources) -> list[Handler]:
    # Imported here, so that a cold start for a task does not pay for them.
    from xiaoer.chain.handlers.context_collector import ContextCollector
    from xiaoer.chain.handlers.conversation import Conversation
    from xiaoer.chain.handlers.init_context import InitContext
    from xiaoer.chain.handlers.mcp import Mcp
    from xiaoer.chain.handlers.model_resolve import ModelResolve
    from xiaoer.chain.handlers.rag import Rag
    from xiaoer.chain.handlers.skill import Skill
    from xiaoer.chain.handlers.system_prompt import SystemPrompt
    from xiaoer.chain.handlers.web_search import WebSearch

    config, tools = bot.definition.config, _tool_sources(bot, sources)
    return [
        InitContext(config),
        Conversation(sources.committed_state),
        ModelResolve(config),
        SystemPrompt(config, config.name, config.timezone),
        Mcp(config, tools.mcp),
        Skill(config, tools.skills),
        WebSearch(config, tools.search),
        ContextCollector(config, sources.transcript, tools.memories),
        Rag(sources.index),
        *custom.load(bot.extensions, Handler, sources.secret),
    ]


def _tool_sources(bot: CompiledBot, sources: Sources) -> ToolSources:
    config = bot.definition.config
    return ToolSources(
        McpServers(config.mcp_servers, sources.secret),
        Skills(bot.files / "skills"),
        SearchEngine(config.web_search, sources.secret),
        Memories(sources.store_of),
    )


def _advisors(bot: CompiledBot, sources: Sources) -> list[Advisor]:
    from xiaoer.llm.advisors.content_filter import ContentFilter  # it loads `regex`
    from xiaoer.llm.advisors.logging import Logging
    from xiaoer.llm.advisors.trace import Trace

    config = bot.definition.config
    advisors = [
        Logging(),
        Trace(),
        TokenCount(config.models, sources.ledger, config.timezone),
        ContentFilter(config.content_filter),
        *custom.load(bot.extensions, Advisor, sources.secret),
    ]
    return sorted(advisors, key=lambda advisor: advisor.order)
