"""Turns a `say` step into messages."""

from xiaoer.dialogue import payloads
from xiaoer.dialogue.messages import BotMessage, Button, Card, ObjectRef
from xiaoer.flows.definitions import ButtonTemplate, CardTemplate, Say
from xiaoer.templating.templates import Scope, render, render_text


def messages_of(step: Say, language: str, scope: Scope) -> list[BotMessage]:
    """A message holds one card, so further cards follow as messages of their own."""
    cards = [_card(card, language, scope) for card in (step.card, *step.cards) if card]
    buttons = [_button(button, language, scope) for button in step.buttons]
    text = render_text(step.say, language, scope)
    if len(cards) <= 1:
        message = BotMessage(text=text, buttons=buttons, card=cards[0] if cards else None)
        return [message] if text or buttons or cards else []
    opening = [BotMessage(text=text, buttons=buttons)] if text or buttons else []
    return [*opening, *(BotMessage(card=card) for card in cards)]


def _button(button: ButtonTemplate, language: str, scope: Scope) -> Button:
    title = render_text(button.title, language, scope)
    if target := button.flow or button.intent:
        return Button(title=title, payload=payloads.ask_for(target))
    return Button(title=title, payload=render(button.payload, scope) if button.payload else title)


def _card(card: CardTemplate, language: str, scope: Scope) -> Card:
    return Card(
        title=render_text(card.title, language, scope),
        content=render_text(card.content, language, scope),
        image=render(card.image, scope) or None,
        url=render(card.url, scope) or None,
        object=ObjectRef(type=card.object.type, id=render(card.object.id, scope)) if card.object else None,
        buttons=[_button(button, language, scope) for button in card.buttons],
    )
