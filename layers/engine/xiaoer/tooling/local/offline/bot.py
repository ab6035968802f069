"""A compiled bot, wired to a table in memory and to a stand-in for the shop."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from unittest.mock import patch

from xiaoer.actions.calls import Call, Caller, Outcome
from xiaoer.actions.python import PythonCaller
from xiaoer.actions.runner import ActionRunner
from xiaoer.aws.conversations import Conversations
from xiaoer.aws.leases import Leases
from xiaoer.aws.stores import CustomerStore, PinnedPrograms
from xiaoer.base import clock
from xiaoer.base.logs import logger
from xiaoer.channels.registry import Channels
from xiaoer.replies.tools import Replier, ReplyTools
from xiaoer.service.answering import Sources, assemble_answering
from xiaoer.service.assembly import Surroundings, assemble_engine
from xiaoer.service.committer import Committer
from xiaoer.service.staff_desk import Operators
from xiaoer.service.sweep import Sweep
from xiaoer.service.turns import TurnRunner
from xiaoer.service.wiring.shared import bot, cold_start
from xiaoer.service.wiring.understanding import classifier, index
from xiaoer.tooling.local.offline.table import MemoryTable
from xiaoer.tooling.project import local_settings
from xiaoer.tooling.terminal.plain_logs import in_words


class OfflineBot:
    def __init__(self, *, models: bool = False) -> None:
        self.definition = bot().definition
        self.table = MemoryTable()
        self.conversations = Conversations(self.table, self.definition.config.keep_history)
        self.faults: list[str] = []  # what would have been logged as errors
        store_of, secrets = partial(CustomerStore, self.table), local_settings().get
        channels = Channels(bot().reply_settings.channels, secrets, lambda: bot().extensions)
        replies = ReplyTools(bot().reply_settings, channels, self.definition.config.name)
        self.python = PythonCaller(lambda: bot().extensions, store_of, secrets, partial(Replier, replies))
        self._shop: Caller = self.python
        actions = ActionRunner(self._call_shop, self._call_shop)
        sources = Sources(
            index=index,
            secrets=secrets if models else None,
            committed_state=self.conversations.state,
            transcript=self.conversations,
            store_of=store_of,
        )
        surroundings = Surroundings(
            classifier=classifier,
            index=index,
            actions=actions,
            replies=replies,
            answering=partial(assemble_answering, bot(), sources, actions, replies),
            programs=PinnedPrograms(self.table),
            transcript=self.conversations,
        )
        self.engine = assemble_engine(self.definition, surroundings)
        committer = Committer(Leases(self.table), self.conversations, self.engine, lambda conversation, channel: None)
        self.turns = TurnRunner(committer, self.definition.config.rate_limit)
        self.operators = Operators(committer, store_of)
        self.sweep = Sweep(committer)

    def start_afresh(self, shop: Caller) -> None:
        """Forgets every conversation. From now on, `shop` gets the calls of every action."""
        self.table.items.clear()
        self.faults.clear()
        self._shop = shop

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
        cleanup.enter_context(patch.dict(os.environ, XIAOER_BOT=str(build), POWERTOOLS_METRICS_DISABLED="true"))
        cleanup.callback(cold_start)
        ahead = clock.now() - clock.wall()
        cleanup.callback(lambda: set_clock(clock.wall() + ahead))
        cold_start()
        offline_bot = OfflineBot(models=models)
        logger.addFilter(offline_bot.note_fault)
        cleanup.callback(logger.removeFilter, offline_bot.note_fault)
        yield offline_bot


def set_clock(to: float) -> None:
    clock.advance(to - clock.now())
