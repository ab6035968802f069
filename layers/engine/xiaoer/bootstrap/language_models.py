"""The models and their advisors."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from xiaoer.bootstrap.stack import adapters, bot, secret, table, wired

if TYPE_CHECKING:
    from xiaoer.dialogue.context import TurnContext
    from xiaoer.llm.advisors import Advisor
    from xiaoer.llm.models import Models


def chain_secret(name: str) -> str | None:
    """A bot that runs without models reaches no MCP server or search engine either."""
    return secret(name) if adapters().uses_models else None


@wired
def models() -> Models:
    from xiaoer.llm.models import Models

    return Models(bot().definition.config.models, secret if adapters().uses_models else None, _advisors)


@wired
def _advisors() -> list[Advisor]:
    from xiaoer.aws.ledger import UsageLedger
    from xiaoer.chain import custom
    from xiaoer.llm.advisors import Advisor
    from xiaoer.llm.advisors.content_filter import ContentFilter
    from xiaoer.llm.advisors.logging import Logging
    from xiaoer.llm.advisors.token_count import TokenCount
    from xiaoer.llm.advisors.trace import Trace

    config = bot().definition.config
    advisors = [
        Logging(),
        Trace(),
        TokenCount(config.models, UsageLedger(table()) if adapters().counts_usage else None, config.timezone),
        ContentFilter(config.content_filter),
        *custom.load(bot().extensions, Advisor, chain_secret),
    ]
    return sorted(advisors, key=lambda advisor: advisor.order)


def rephraser() -> Callable[[TurnContext, str], str] | None:
    from xiaoer.chain.config import DEFAULT_AGENT

    config = bot().definition.config
    agent = config.agent(DEFAULT_AGENT)
    model = agent.model or config.understanding.model

    def rephrase(context: TurnContext, text: str) -> str:
        from xiaoer.chain.rephraser import ModelRephraser

        return ModelRephraser(models(), str(model), agent.prompt)(context, text)

    return rephrase if model else None
