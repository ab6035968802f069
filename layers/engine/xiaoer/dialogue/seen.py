"""Consent is for a question that the customer has seen."""

from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import UserMessage
from xiaoer.dialogue.tasks import Consent


def answers_this_question(context: TurnContext, message: UserMessage, consent: Consent) -> bool:
    """Whether a typed yes can be meant for this consent's question. What the words say is checked elsewhere."""
    asked_before = consent.asked_at is not None and message.received_at > consent.asked_at
    on_screen = context.state.consent_on_screen is not None
    return on_screen and asked_before and not message.via and message.in_reply_to in (None, consent.message_id)
