from xiaoer.replies.tools import ReplyTools
from xiaoer.service.wiring.channels import channels
from xiaoer.service.wiring.shared import bot, wired


@wired
def reply_tools() -> ReplyTools:
    return ReplyTools(bot().reply_settings, channels(), bot().setting("name"))
