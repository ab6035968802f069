"""Who answers now: passing a conversation to a person, and back. What staff owe the customer is its request."""

from dataclasses import dataclass
from typing import Protocol

from xiaoer.dialogue import payloads
from xiaoer.dialogue.cases import Request
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import UserMessage
from xiaoer.dialogue.ports import Voice
from xiaoer.dialogue.state import DialogueState, Handoff, SystemQuestion

# The engine's own reasons, each with the phrase that words it for staff. Any other is shown as it was written.
REASONS = {
    "asked for a person": "asked",
    "staff": "stepped_in",
    "handed over by the flow": "by_flow",
    "could not be identified": "unidentified",
    "a write is in doubt": "in_doubt",
    "the details changed after each yes, and nothing was written": "kept_changing",
}


class Requests(Protocol):
    def open(self, context: TurnContext, reason: str) -> Request: ...

    def summary(self, context: TurnContext, request: Request) -> str: ...

    def call_staff(self, context: TurnContext, request: Request) -> None: ...

    def say_if_closed(self, context: TurnContext) -> bool: ...

    def ask_for_contact(self, context: TurnContext, request: Request) -> None: ...

    def take_contact(self, context: TurnContext, request: Request) -> bool: ...

    def customer_wrote(self, context: TurnContext, request: Request, *, to_staff: bool) -> None: ...


@dataclass(frozen=True, kw_only=True)
class HandoffDesk:
    return_after: float
    offer_after_failures: int
    voice: Voice
    requests: Requests

    def hand_over(self, context: TurnContext, reason: str, *, until_handed_back: bool = False) -> None:
        """Outside the staff's hours the request is left for them, and the bot goes on answering."""
        request = self.requests.open(context, reason)
        self._set_aside(context.state)
        if is_closed := self.requests.say_if_closed(context):
            self.requests.ask_for_contact(context, request)
        else:
            self.voice.say(context, "handoff")
        if until_handed_back or not is_closed:
            handoff = self._take_over(context, request)
            handoff.until = None if until_handed_back else handoff.until
        self.requests.call_staff(context, request)
        context.turn.track = "human"

    def takes(self, context: TurnContext, message: UserMessage) -> bool:
        """Whether the message is the desk's, so that the bot must not answer it."""
        state, request = context.state, context.state.own_request
        if state.handled_by == "human":
            request = request or self.requests.open(context, "asked for a person")
        if request is None:
            return False
        is_late_answer = state.handled_by == "bot" and request.awaits_answer and not (message.payload or message.object)
        is_contact = self.requests.take_contact(context, request)
        to_staff = is_late_answer or state.handled_by == "human"
        self.requests.customer_wrote(context, request, to_staff=to_staff)
        if is_late_answer:
            request.brief.words = [*request.brief.words[-3:], " ".join(context.words.split())[:300]]
            if not self.requests.say_if_closed(context):
                self._take_over(context, request)
            self.requests.call_staff(context, request)
        return to_staff or is_contact

    def keep(self, context: TurnContext) -> Request:
        """Staff have taken it or spoken, so the wait before the bot returns starts again."""
        request = context.state.request or self.requests.open(context, "staff")
        handoff = context.state.handoff or self._take_over(context, request)
        if handoff.until is not None:
            handoff.until = context.now + self.return_after
        return request

    def hand_back(self, state: DialogueState) -> None:
        state.handled_by, state.handoff = "bot", None

    def adopt(self, context: TurnContext) -> None:
        """Release 1 stored a handoff with no request. A takeover that stopped between its two writes has neither."""
        state = context.state
        if state.handled_by == "human" and not state.handoff:
            self.keep(context)
        if state.handoff and not state.request:
            request = self.requests.open(context, state.handoff.reason)
            request.opened_at = state.handoff.since

    def return_if_due(self, context: TurnContext) -> None:
        state = context.state
        self.adopt(context)
        if state.handoff and state.handoff.until is not None and context.now >= state.handoff.until:
            self.hand_back(state)
            request = state.own_request
            if request and request.awaits_answer and context.message:
                return  # it goes straight back to staff
            self.voice.say(context, "bot_returned")
            if request and request.awaits_answer:
                self.voice.say(context, "answer_goes_to_staff")
            elif request and request.remind_at:
                self.voice.say(context, "request_still_open")
                self.requests.ask_for_contact(context, request)

    def count_failure(self, context: TurnContext, *, is_stuck: bool = False) -> None:
        state = context.state
        state.failures = state.failures + 1 if context.turn.missed else 0
        is_offered = state.active_system_flow and state.active_system_flow.accept == payloads.HUMAN
        is_offered = is_offered or any(b.payload == payloads.HUMAN for m in context.turn.messages for b in m.buttons)
        if (is_stuck or state.failures >= self.offer_after_failures) and not is_offered:
            self.voice.say(context, "offer_human", [self.voice.button(context, "human", payloads.HUMAN)])
            held = state.active_system_flow.held if state.active_system_flow else {}
            state.active_system_flow = SystemQuestion(name="offer_human", accept=payloads.HUMAN, held=held)

    def _take_over(self, context: TurnContext, request: Request) -> Handoff:
        state, summary = context.state, self.requests.summary(context, request)
        self._set_aside(state)
        state.handled_by = "human"
        until = context.now + self.return_after
        state.handoff = Handoff(reason=request.brief.reason, summary=summary, since=context.now, until=until)
        return state.handoff

    def _set_aside(self, state: DialogueState) -> None:
        state.pause_task()
        state.active_system_flow, state.options, state.failures = None, [], 0
