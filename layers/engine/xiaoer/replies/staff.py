from dataclasses import dataclass

from xiaoer.base.logs import logger
from xiaoer.dialogue.context import TurnContext
from xiaoer.replies.tools import ReplyTools


@dataclass(eq=False, repr=False)
class StaffNotifier:
    """Sends a handoff's summary as the `message` of the reply tool that `handoff.notify` names."""

    replies: ReplyTools
    tool: str | None

    def notify(self, context: TurnContext, summary: str) -> None:
        if self.tool:
            result = self.replies.call(context, self.tool, {"message": summary}, "handoff")
            if not result.success:
                logger.error("staff were not notified", extra={"tool": self.tool, "cause": result.reason})
