import os

from xiaoer.aws.queues import Queue
from xiaoer.service.receive_callback import Intake
from xiaoer.service.wiring.channels import channels, outbox_queue
from xiaoer.service.wiring.shared import bot, wired


@wired
def intake() -> Intake:
    return Intake(
        channels(), Queue(os.environ["XIAOER_INBOX"]), frozenset({"default", *bot().setting("agents")}), outbox_queue
    )
