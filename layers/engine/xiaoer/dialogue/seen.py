"""Consent is for a question that the customer has seen."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from xiaoer.base.ids import digest
from xiaoer.base.text import fold
from xiaoer.dialogue import payloads
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import UserMessage
from xiaoer.dialogue.tasks import Consent

DOUBLE_TAP_SECONDS = 3
_REMEMBERED_TURNS = 4


@dataclass(frozen=True)
class Delivered:
    ids: frozenset[str]  # by which a customer can quote it
    at: float  # when the try that worked began
    address: Mapping[str, Any]


class Deliveries(Protocol):
    def of_question(self, conversation_id: str, button: str, seconds_left: float) -> list[Delivered]:
        """Each time that the question with this button reached the customer."""


def note_asking(context: TurnContext, consent: Consent) -> None:
    turn = context.turn
    consent.asked_in = [*consent.asked_in, turn.message_id][-_REMEMBERED_TURNS:]
    consent.is_unprompted = turn.input is None
    consent.prompted_by = (_words(turn.input.text), turn.at) if turn.input and turn.input.text else None


def answers_this_question(context: TurnContext, message: UserMessage, consent: Consent) -> bool:
    """Whether a typed yes is about this question at all. If it is, and `was_seen` fails, the question is repeated."""
    asked_before = consent.asked_at is not None and message.received_at > consent.asked_at
    on_screen = context.state.consent_on_screen is not None
    return on_screen and not message.via and (asked_before or _is_double_tap(message, consent))


def was_seen(context: TurnContext, consent: Consent, deliveries: Deliveries | None) -> bool:
    """With no `deliveries`, nothing leaves the stack, and a channel's question counts as delivered."""
    message, button = context.message, payloads.consent(consent.id, granted=True)
    if message is None or _is_double_tap(message, consent):
        return False
    if message.payload == button:  # only the question carries it
        return True
    if consent.is_buried:  # "ok, thanks" may be for the news
        return False
    turns = {None, consent.message_id, *consent.asked_in}
    if message.origin is None:
        return message.in_reply_to in turns and not (consent.is_unprompted and message.in_reply_to is None)
    if deliveries is None:
        return True
    thread = _thread(message.origin.address)
    return any(
        question.at <= message.received_at
        and message.in_reply_to in turns | question.ids
        and (thread == _thread(question.address) or thread in question.ids)
        for question in deliveries.of_question(message.sender_id, button, context.progress.seconds_left())
    )


def _is_double_tap(message: UserMessage, consent: Consent) -> bool:
    if not (consent.prompted_by and message.text) or message.in_reply_to:
        return False
    words, at = consent.prompted_by
    return _words(message.text) == words and message.received_at - at <= DOUBLE_TAP_SECONDS


def _words(text: str) -> str:
    return digest(fold(text), 8)


def _thread(address: Mapping[str, Any]) -> str:
    """Slack has threads, and a Telegram forum has topics."""
    return str(address.get("thread") or address.get("topic") or "")
