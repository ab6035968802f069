"""Channels and replies."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xiaoer.aws.queues import Queue
from xiaoer.bootstrap.stack import adapters, bot, secret, table, wired

if TYPE_CHECKING:
    from xiaoer.aws.outbox import Outbox
    from xiaoer.channels.registry import Channels
    from xiaoer.replies.tools import ReplyTools
    from xiaoer.service.deliver_replies import Delivery
    from xiaoer.service.receive_callback import Intake


@wired
def channels() -> Channels:
    from xiaoer.channels.registry import Channels
    from xiaoer.replies.logs import set_log_level

    set_log_level(bot().reply_settings.replies.log_level)
    return Channels(bot().reply_settings.channels, secret, lambda: bot().extensions)


@wired
def reply_tools() -> ReplyTools:
    from xiaoer.replies.tools import ReplyTools

    return ReplyTools(bot().reply_settings, channels(), bot().setting("name"))


@wired
def outbox() -> Outbox:
    from xiaoer.aws.outbox import Outbox

    return Outbox(table(), float(bot().setting("keep_history")))


def outbox_queue(family: str) -> Queue:
    return adapters().queue(f"OUTBOX_{family.upper()}")


@wired
def intake() -> Intake:
    from xiaoer.service.receive_callback import Intake

    agents = frozenset({"default", *bot().setting("agents")})
    return Intake(channels(), adapters().queue("INBOX"), agents, outbox_queue)


@wired
def delivery() -> Delivery:
    from xiaoer.aws.pacing import Pacing
    from xiaoer.service.deliver_replies import Delivery
    from xiaoer.service.queue_replies import Notifier

    notifier = Notifier(channels(), outbox_queue)
    return Delivery(outbox(), Pacing(table()), channels(), bot().setting("name"), notifier)
