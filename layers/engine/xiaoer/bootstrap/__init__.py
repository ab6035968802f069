"""
The wiring. Each object is built on first use and kept while the function is warm.

Each builder imports what it needs, so a function loads only what it runs: `webhook` no numpy, FastAPI or Jinja, a
button no classifier, and a task neither the chain nor the models.
"""

from xiaoer.bootstrap.content import answer_shelf, catalogue, classifier, encoder, index, live_answers, shop_data
from xiaoer.bootstrap.dialogue import answering, engine, handoff_desk, planner, requests_for_staff, tasks, voice
from xiaoer.bootstrap.handler_chain import chain, handlers, stages
from xiaoer.bootstrap.language_models import models
from xiaoer.bootstrap.messaging import channels, delivery, intake, outbox, reply_tools
from xiaoer.bootstrap.shop import actions, live_prices, python_actions
from xiaoer.bootstrap.stack import (
    Adapters,
    adapters,
    attachments,
    bot,
    cold_start,
    conversations,
    files,
    reports,
    secret,
    store_of,
    table,
)
from xiaoer.bootstrap.use_cases import (
    answer_editor,
    committer,
    doctor,
    inbox,
    reporter,
    roster,
    saved_replies,
    sending,
    staff_desk,
    sweep,
    turns,
    wakes,
)

__all__ = [
    "Adapters",
    "actions",
    "adapters",
    "answer_editor",
    "answer_shelf",
    "answering",
    "attachments",
    "bot",
    "catalogue",
    "chain",
    "channels",
    "classifier",
    "cold_start",
    "committer",
    "conversations",
    "delivery",
    "doctor",
    "encoder",
    "engine",
    "files",
    "handlers",
    "handoff_desk",
    "inbox",
    "index",
    "intake",
    "live_answers",
    "live_prices",
    "models",
    "outbox",
    "planner",
    "python_actions",
    "reply_tools",
    "reporter",
    "reports",
    "requests_for_staff",
    "roster",
    "saved_replies",
    "secret",
    "sending",
    "shop_data",
    "staff_desk",
    "stages",
    "store_of",
    "sweep",
    "table",
    "tasks",
    "turns",
    "voice",
    "wakes",
]
