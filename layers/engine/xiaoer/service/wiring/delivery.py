from xiaoer.aws.outbox import Outbox
from xiaoer.aws.pacing import Pacing
from xiaoer.service.deliver_replies import Delivery
from xiaoer.service.wiring.channels import channels
from xiaoer.service.wiring.shared import bot, table, wired


@wired
def outbox() -> Outbox:
    return Outbox(table(), float(bot().setting("keep_history")))


@wired
def delivery() -> Delivery:
    return Delivery(outbox(), Pacing(table()), channels(), bot().setting("name"))
