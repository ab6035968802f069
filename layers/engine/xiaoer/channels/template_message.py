"""One of the bot's templates, in the customer's language, in the conversation itself."""

from typing import Any

from xiaoer.base.config import Config
from xiaoer.dialogue.messages import BotMessage, Card
from xiaoer.replies.channel import Channel, ChannelExecutionContext, Outgoing, ReplyResult
from xiaoer.replies.templates import rendered


class TemplateParameters(Config):
    template: str
    variables: dict[str, Any] = {}


class TemplateChannel(Channel):
    code = "TEMPLATE_MESSAGE"
    description = "Renders a template into the conversation; as a card, if it has a title"
    asynchronous = False
    Parameters = TemplateParameters

    def send(self, outgoing: Outgoing, context: ChannelExecutionContext) -> ReplyResult:
        given = outgoing.parameters
        title, text = rendered(context.extensions["templates"], given["template"], context.language, given["variables"])
        context.transcript.append(BotMessage(card=Card(title=title, content=text)) if title else BotMessage(text=text))
        return ReplyResult.sent(context.delivery_id)
