from dataclasses import dataclass

from xiaoer.base.logs import logger
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import Send
from xiaoer.replies.tools import ReplyTools


@dataclass(eq=False, repr=False)
class DeskMessenger:
    """What the desk sends outside the chat."""

    replies: ReplyTools
    notify_tool: str | None
    mail_channel: str | None

    def notify(self, context: TurnContext, summary: str) -> None:
        if self.notify_tool:
            result = self.replies.call(context, self.notify_tool, {"message": summary}, "handoff")
            if not result.success:
                logger.error("staff were not notified", extra={"tool": self.notify_tool, "cause": result.reason})

    def mail(self, context: TurnContext, to: str, subject: str, body: str) -> None:
        """No `allow` list applies, as the words are a member of staff's and the address is the customer's."""
        configured = self.replies.settings.channels
        name = self.mail_channel or next((name for name in configured if configured[name].type == "email"), None)
        if name and (address := self.replies.channels.kind(name).address_of(to)):
            parameters = {"subject": subject, "body": body}
            context.turn.sends.append(Send(channel=name, address=address, parameters=parameters, source="staff"))
