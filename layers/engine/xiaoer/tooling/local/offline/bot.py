"""A compiled bot, wired to a table in memory and to a stand-in for the shop."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

from xiaoer import bootstrap
from xiaoer.actions.calls import Call, Caller, Outcome
from xiaoer.aws.queues import Queue
from xiaoer.base import clock
from xiaoer.base.logs import logger
from xiaoer.base.refusals import NotFound
from xiaoer.desk.records import Actor
from xiaoer.tooling.local.offline.table import MemoryTable
from xiaoer.tooling.project import local_settings
from xiaoer.tooling.terminal.plain_logs import in_words


class _NoQueue(Queue):
    def send(self, body: str, *group: str) -> None:
        """Nothing is delivered, so nobody is told."""


class OfflineBot:
    def __init__(self, build: Path, *, models: bool = False) -> None:
        self.table = MemoryTable()
        self.faults: list[str] = []  # what would have been logged as errors
        bootstrap.cold_start(
            bootstrap.Adapters(
                bot=build,
                table=self.table,
                secrets=local_settings().get,
                queue=_NoQueue,
                shop=self._call_shop,
                uses_models=models,
                counts_usage=False,
                delivers=False,
            )
        )
        self.definition = bootstrap.bot().definition
        self.conversations = bootstrap.conversations()
        self.python = bootstrap.python_actions()
        self._shop: Caller = self.python
        self.engine = bootstrap.engine()
        self.turns = bootstrap.turns()
        self.staff_desk = bootstrap.staff_desk()
        self.wakes = bootstrap.wakes()
        self.sweep = bootstrap.sweep()

    def start_afresh(self, shop: Caller) -> None:
        """Forgets every conversation. From now on, `shop` gets the calls of every action."""
        self.table.items.clear()
        self.faults.clear()
        self._shop = shop

    def approve(self, conversation_id: str, approved: bool) -> None:
        """Decides the oldest write that awaits approval."""
        state = self.conversations.state(conversation_id)
        case = next((case for case in state.approvals if case.approved is None), None) if state else None
        if case is None:
            raise NotFound("approve: nothing is waiting for approval")
        self.wakes.decide(conversation_id, case.id, approved, Actor())

    def note_fault(self, record: logging.LogRecord) -> bool:
        """As a filter of the log, which it keeps quiet."""
        if record.levelno >= logging.ERROR:
            self.faults.append(in_words(record))
        return False

    def _call_shop(self, call: Call, *, key: str | None, seconds_left: float) -> Outcome:
        return self._shop(call, key=key, seconds_left=seconds_left)


@contextmanager
def offline(build: Path, *, models: bool = False) -> Iterator[OfflineBot]:
    with ExitStack() as cleanup:
        cleanup.enter_context(patch.dict(os.environ, POWERTOOLS_METRICS_DISABLED="true"))
        cleanup.callback(bootstrap.cold_start)
        ahead = clock.now() - clock.wall()
        cleanup.callback(lambda: set_clock(clock.wall() + ahead))
        offline_bot = OfflineBot(build, models=models)
        logger.addFilter(offline_bot.note_fault)
        cleanup.callback(logger.removeFilter, offline_bot.note_fault)
        yield offline_bot


def set_clock(to: float) -> None:
    clock.advance(to - clock.now())
