"""Calls to the shop's own system."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from xiaoer.bootstrap.content import catalogue
from xiaoer.bootstrap.messaging import reply_tools
from xiaoer.bootstrap.stack import adapters, bot, secret, store_of, wired

if TYPE_CHECKING:
    from xiaoer.actions.calls import Caller
    from xiaoer.actions.python import PythonCaller
    from xiaoer.actions.runner import ActionRunner
    from xiaoer.chain.product_handler import LivePrices


@wired
def python_actions() -> PythonCaller:
    from xiaoer.actions.python import PythonCaller
    from xiaoer.replies.tools import Replier

    replier = partial(Replier, reply_tools())

    def product(product_id: str, language: str) -> dict[str, Any] | None:
        return found.record(product_id, language) if (found := catalogue()) else None

    return PythonCaller(
        lambda: bot().extensions, store_of, secret, replier, lambda: bot().definition.config, _http(), product
    )


@wired
def _http() -> Caller:
    from xiaoer.actions.http import HttpCaller

    return adapters().shop or HttpCaller(secret)


@wired
def actions() -> ActionRunner:
    from xiaoer.actions.runner import ActionRunner

    return ActionRunner(_http(), adapters().shop or python_actions())


def live_prices() -> LivePrices:
    from xiaoer.chain.product_handler import LivePrices

    config = bot().definition.config
    return LivePrices(config.catalog.live, config, actions())
