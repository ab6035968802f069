from xiaoer.aws.conversations import Conversations
from xiaoer.service.wiring.shared import bot, table, wired


@wired
def conversations() -> Conversations:
    return Conversations(table(), float(bot().setting("keep_history")))
