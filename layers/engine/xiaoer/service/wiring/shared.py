"""What every function has: the bot, the table and the secret, found through the template's Globals."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from xiaoer.aws.secret import StackSecret
from xiaoer.aws.stores import CustomerStore
from xiaoer.aws.table import Table
from xiaoer.bot.compiled import CompiledBot

Built = TypeVar("Built")
_builders: list[Any] = []


def wired(build: Callable[[], Built]) -> Callable[[], Built]:
    """Built on first use, and kept while the function is warm."""
    _builders.append(cached := cache(build))
    return cached


def cold_start() -> None:
    """Forgets all that was built, as a deployment does."""
    for builder in _builders:
        builder.cache_clear()


@wired
def bot() -> CompiledBot:
    return CompiledBot(Path(os.environ["XIAOER_BOT"]))


@wired
def table() -> Table:
    return Table(os.environ["XIAOER_TABLE"])


@wired
def secrets() -> StackSecret:
    return StackSecret(os.environ["XIAOER_SECRET"])


def store_of(customer_id: str) -> CustomerStore:
    return CustomerStore(table(), customer_id)
