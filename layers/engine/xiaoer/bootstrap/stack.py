"""The adapters, the bot and its storage, which every function has."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from xiaoer.aws.files import Files, NoBucket
from xiaoer.aws.queues import Queue
from xiaoer.aws.secret import StackSecret
from xiaoer.aws.stores import CustomerStore
from xiaoer.aws.table import Table
from xiaoer.base.secrets import Secrets
from xiaoer.bot.compiled import CompiledBot

if TYPE_CHECKING:
    from xiaoer.actions.calls import Caller
    from xiaoer.aws.conversations import Conversations
    from xiaoer.aws.reports import Reports
    from xiaoer.service.attachments import Attachments


@dataclass(frozen=True, kw_only=True)
class Adapters:
    """All that does I/O. `xiaoer test` gives its own, and so runs the real engine with no stack."""

    bot: Path
    table: Table
    secrets: Secrets
    queue: Callable[[str], Queue]  # by its name in the template's Globals, less the prefix
    workflow_arn: str | None = None  # without one, the stages run in this process
    files: Files | None = None  # the template of release 1 has no bucket
    shop: Caller | None = None  # stands in for every action
    has_sweep_queues: bool = False
    uses_models: bool = True
    counts_usage: bool = True
    delivers: bool = True


Built = TypeVar("Built")
_builders: list[Any] = []
_given: Adapters | None = None


def wired(build: Callable[[], Built]) -> Callable[[], Built]:
    _builders.append(cached := cache(build))
    return cached


def cold_start(given: Adapters | None = None) -> None:
    """Forgets all that was built, as a deployment does. Without adapters, the stack's own are used."""
    global _given
    _given = given
    for builder in _builders:
        builder.cache_clear()


@wired
def adapters() -> Adapters:
    bucket = os.environ.get("XIAOER_BUCKET")
    return _given or Adapters(
        bot=Path(os.environ["XIAOER_BOT"]),
        table=Table(os.environ["XIAOER_TABLE"]),
        secrets=StackSecret(os.environ["XIAOER_SECRET"]),
        queue=lambda name: Queue(os.environ[f"XIAOER_{name}"]),
        has_sweep_queues="XIAOER_SWEEP_IDLE" in os.environ,
        workflow_arn=os.environ.get("XIAOER_WORKFLOW"),
        files=Files(bucket, os.environ.get("XIAOER_BUCKET_URL") or None) if bucket else None,
    )


@wired
def bot() -> CompiledBot:
    return CompiledBot(adapters().bot)


def table() -> Table:
    return adapters().table


def files() -> Files:
    if found := adapters().files:
        return found
    raise NoBucket


def secret(name: str) -> str | None:
    return adapters().secrets(name)


def store_of(owner: str, is_guest: bool = False) -> CustomerStore:
    return CustomerStore(table(), owner, float(bot().setting("keep_history")) if is_guest else None)


@wired
def reports() -> Reports:
    from xiaoer.aws.reports import Reports

    return Reports(table(), bot().setting("timezone"), float(bot().setting("keep_history")))


@wired
def conversations() -> Conversations:
    from xiaoer.aws.conversations import Conversations

    return Conversations(table(), float(bot().setting("keep_history")), reports())


@wired
def attachments() -> Attachments:
    from xiaoer.service.attachments import Attachments

    return Attachments(adapters().files, table(), float(bot().setting("keep_history")))
