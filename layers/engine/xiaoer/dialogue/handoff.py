"""Passing a conversation to a person, and back."""

from dataclasses import dataclass

from xiaoer.base import exact_json
from xiaoer.base.config import Config, Duration, Name
from xiaoer.base.text import clip
from xiaoer.dialogue import payloads
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.ports import Staff, Voice
from xiaoer.dialogue.state import DialogueState, Handoff, SystemQuestion

_SUMMARY_BYTES = 1500


class HandoffConfig(Config):
    notify: Name | None = None
    return_after: Duration = 1800
    offer_after_failures: int = 3


@dataclass(eq=False, repr=False)
class HandoffDesk:
    config: HandoffConfig
    voice: Voice
    staff: Staff

    def hand_over(self, context: TurnContext, reason: str, *, until_handed_back: bool = False) -> None:
        self.voice.say(context, "handoff")
        handoff = self.take_over(context, reason)
        if until_handed_back:
            handoff.until = None
        self.staff.notify(context, handoff.summary)
        context.turn.track = "human"

    def take_over(self, context: TurnContext, reason: str) -> Handoff:
        state = context.state
        state.pause_task()
        state.active_system_flow, state.options, state.failures = None, [], 0
        state.handled_by = "human"
        until = context.now + self.config.return_after
        state.handoff = Handoff(reason=reason, summary=_summary(context, reason), since=context.now, until=until)
        return state.handoff

    def keep(self, context: TurnContext) -> None:
        """Staff have spoken, so the wait before the bot returns starts again."""
        handoff = context.state.handoff or self.take_over(context, "staff")
        if handoff.until is not None:
            handoff.until = context.now + self.config.return_after

    def hand_back(self, state: DialogueState) -> None:
        state.handled_by, state.handoff = "bot", None

    def return_if_due(self, context: TurnContext) -> None:
        state = context.state
        if state.handled_by == "human" and not state.handoff:  # a takeover stopped between its two writes
            self.take_over(context, "staff")
        if state.handoff and state.handoff.until is not None and context.now >= state.handoff.until:
            self.hand_back(state)
            self.voice.say(context, "bot_returned")

    def count_failure(self, context: TurnContext) -> None:
        state = context.state
        state.failures = state.failures + 1 if context.turn.missed else 0
        if state.failures >= self.config.offer_after_failures:
            self.voice.say(context, "offer_human", [self.voice.button(context, "human", payloads.HUMAN)])
            held = state.active_system_flow.held if state.active_system_flow else {}
            state.active_system_flow = SystemQuestion(name="offer_human", accept=payloads.HUMAN, held=held)


def _summary(context: TurnContext, reason: str) -> str:
    state = context.state
    lines = [f"{state.sender_id} (customer: {state.customer_id or 'unknown'}): {reason}"]
    lines += [f"{task.flow} {clip(exact_json.dumps(task.values), 300)}" for task in reversed(state.paused_tasks)]
    if state.focused_object:
        lines.append(f"{state.focused_object.type} {state.focused_object.id}")
    said = [*(exchange.user for exchange in state.recent), clip(context.words, 300)]
    lines += [f"> {' '.join(words.split())}" for words in said if words]
    return clip("\n".join(lines), _SUMMARY_BYTES)
