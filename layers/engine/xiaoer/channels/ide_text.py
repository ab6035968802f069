"""A message in the conversation itself, wherever the customer is reading it."""

from typing import Annotated, Any

from pydantic import BeforeValidator, WithJsonSchema

from xiaoer.base.config import Config
from xiaoer.dialogue.messages import MAX_TEXT, BotMessage, Button
from xiaoer.replies.channel import Channel, ChannelExecutionContext, Outgoing, ReplyResult, Words


def _as_button(value: Any) -> Any:
    """A plain text is a button that says those words for the customer."""
    button = {"title": value} if isinstance(value, str) else value
    if not isinstance(button, dict) or not isinstance(button.get("title"), str) or not button["title"].strip():
        raise ValueError("a button is a text, or an object with a title and a payload")
    payload = button.get("payload") or button["title"]
    if len(str(payload)) > MAX_TEXT:  # it could be shown, but never pressed
        raise ValueError(f"a button's payload is over {MAX_TEXT} characters")
    return {**button, "payload": payload}


Buttons = list[Annotated[Button, BeforeValidator(_as_button), WithJsonSchema({"type": "string"})]]


class MessageParameters(Config):
    content: Words
    buttons: Buttons = []


class TextChannel(Channel):
    code = "IDE_TEXT"
    description = "Adds a text to the conversation"
    asynchronous = False
    Parameters = MessageParameters

    def send(self, outgoing: Outgoing, context: ChannelExecutionContext) -> ReplyResult:
        context.transcript.append(BotMessage(text=outgoing.text, buttons=outgoing.parameters.get("buttons", [])))
        return ReplyResult.sent(context.delivery_id)
