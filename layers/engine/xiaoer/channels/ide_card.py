"""A card in the conversation itself."""

from xiaoer.base.config import Config
from xiaoer.channels.common import Url
from xiaoer.channels.ide_text import Buttons
from xiaoer.dialogue.messages import BotMessage, Card
from xiaoer.replies.channel import Channel, ChannelExecutionContext, Outgoing, ReplyResult


class CardParameters(Config):
    title: str = ""
    content: str = ""
    image: Url | None = None
    url: Url | None = None
    buttons: Buttons = []


class CardChannel(Channel):
    code = "IDE_CARD"
    description = "Adds a card to the conversation"
    asynchronous = False
    Parameters = CardParameters
    title_parameter = "title"

    def send(self, outgoing: Outgoing, context: ChannelExecutionContext) -> ReplyResult:
        card = Card.model_validate({"title": "", **outgoing.parameters, "content": outgoing.text})
        if not (card.title + card.content).strip():
            return ReplyResult.wrong("title", "is empty")
        context.transcript.append(BotMessage(card=card))
        return ReplyResult.sent(context.delivery_id)
