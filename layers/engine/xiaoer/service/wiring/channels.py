import os

from xiaoer.aws.queues import Queue
from xiaoer.channels.registry import Channels
from xiaoer.replies.logs import set_log_level
from xiaoer.service.queue_replies import Notifier
from xiaoer.service.wiring.shared import bot, secrets, wired


@wired
def channels() -> Channels:
    set_log_level(bot().reply_settings.replies.log_level)
    return Channels(bot().reply_settings.channels, lambda name: secrets()(name), lambda: bot().extensions)


@wired
def notifier() -> Notifier:
    return Notifier(channels(), outbox_queue)


def outbox_queue(family: str) -> Queue:
    return Queue(os.environ[f"XIAOER_OUTBOX_{family.upper()}"])
