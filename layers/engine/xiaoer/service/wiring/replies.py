from xiaoer.replies.tools import ReplyTools
from xiaoer.service.wiring.shared import bot, wired


@wired
def reply_tools() -> ReplyTools:
    return ReplyTools(bot().reply_settings.reply_tools)
