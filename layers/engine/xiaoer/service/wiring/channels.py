import os

from xiaoer.aws.outbox import Outbox
from xiaoer.aws.pacing import Pacing
from xiaoer.aws.queues import Queue
from xiaoer.channels.registry import Channels
from xiaoer.replies.logs import set_log_level
from xiaoer.service.delivery import Delivery, Notifier
from xiaoer.service.intake import Intake
from xiaoer.service.wiring.shared import bot, secrets, table, wired


@wired
def channels() -> Channels:
    set_log_level(bot().reply_settings.replies.log_level)
    return Channels(bot().reply_settings.channels, lambda name: secrets()(name), lambda: bot().extensions)


@wired
def intake() -> Intake:
    return Intake(
        channels(), Queue(os.environ["XIAOER_INBOX"]), frozenset({"default", *bot().setting("agents")}), _outbox_queue
    )


@wired
def notifier() -> Notifier:
    return Notifier(channels(), _outbox_queue)


@wired
def outbox() -> Outbox:
    return Outbox(table(), float(bot().setting("keep_history")))


@wired
def delivery() -> Delivery:
    return Delivery(outbox(), Pacing(table()), channels(), bot().setting("name"))


def _outbox_queue(family: str) -> Queue:
    return Queue(os.environ[f"XIAOER_OUTBOX_{family.upper()}"])
