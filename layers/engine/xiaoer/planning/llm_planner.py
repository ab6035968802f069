"""The last of the cascade. A model proposes a plan, which the validator then trusts no more than any other."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from xiaoer.base.text import fold
from xiaoer.dialogue import answers, plans
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.plans import SEARCH, Doubt, TurnPlan
from xiaoer.flows.definitions import RunAction
from xiaoer.llm.advisors import Occasion
from xiaoer.llm.messages import ModelFailed
from xiaoer.llm.models import Models
from xiaoer.planning.llm_prompt import planning_request
from xiaoer.planning.requests import Requests

SMALL_TALK = "small_talk"
_SECONDS = 10
_MASK = "***"
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)*[百千万]*"
_WORD = r"[a-z](?:[a-z0-9]|(?<=[a-z])'[a-z]|(?<=[0-9])\.[0-9])*"
_WHOLE = re.compile(f"(?P<number>{_NUMBER})(?:{_WORD})?|{_WORD}|[零〇一二两三四五六七八九十百千万]+")


class _Value(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str
    value: str | None


class _Command(BaseModel):
    """There is no command for consent: only the customer's own plain yes gives that."""

    command: Literal["start", "set", "resume", "cancel"]
    flow: str | None = None
    slots: list[_Value] | None = None

    @property
    def values(self) -> dict[str, str]:
        """What the content filter hid from the model is left for the flow to find, or to ask for."""
        return {slot.name: slot.value for slot in self.slots or () if slot.value and _MASK not in slot.value}


class _Proposal(BaseModel):
    track: Literal["task", "knowledge", "chitchat", "human", "unclear"]
    commands: list[_Command] | None = None
    intent: str | None = None


@dataclass(eq=False, repr=False)
class LlmPlanner:
    models: Models
    model: str
    requests: Requests

    def __call__(self, context: TurnContext, words: str) -> TurnPlan | None:
        if not (self._is_worth_asking(context) and self.models.is_on(self.model)):
            return None
        turn = context.turn
        occasion = Occasion("plan", context.state.sender_id, turn.details, turn.at, context.progress.seconds_left)
        request = planning_request(self.requests, context, words, self.models.configs[self.model])
        try:
            text = self.models.call(self.model, request, occasion.within(_SECONDS)).text
            proposal = _Proposal.model_validate_json(text[text.find("{") : text.rfind("}") + 1])  # out of any fence
        except (ModelFailed, ValidationError):
            return None
        plan = self._plan(context, proposal, words)
        return plan and plan.model_copy(update={"planner": "llm"})

    def _is_worth_asking(self, context: TurnContext) -> bool:
        """Never for a button or a card, even one picked by its number, and never twice in a turn."""
        text = context.message.text if context.message else None
        spans: list[dict[str, Any]] = context.turn.trace.get("spans", [])
        asked = any(span.get("purpose") == "plan" for span in spans)
        return bool(text and not asked and answers.picked_option(context.state, text) is None)

    def _plan(self, context: TurnContext, proposal: _Proposal, words: str) -> TurnPlan | None:
        match proposal.track:
            case "task" if proposal.commands:
                return self._task(context, proposal.commands, words)
            case "knowledge" if self.requests.abilities.has("intent", proposal.intent or ""):
                return self.requests.plan(context, str(proposal.intent), words)
            case "knowledge":
                return TurnPlan(knowledge=proposal.intent or SEARCH)
            case "chitchat":
                return TurnPlan(chitchat=SMALL_TALK)
            case "human":
                return TurnPlan(handoff=True)
        return None

    def _task(self, context: TurnContext, proposed: list[_Command], words: str) -> TurnPlan | None:
        starts = [command for command in proposed if command.command == "start"]
        if any(_splits_a_word(value, words) for command in proposed for value in command.values.values()):
            return TurnPlan(doubt=Doubt(reason="unclear"))
        if any(self._writes_unasked(command.flow or "") for command in starts):
            return TurnPlan(doubt=Doubt(reason="unsure", candidates={c.flow or "": words for c in starts}))
        task = context.state.open_task
        if task and self._writes_unasked(task.flow) and any(command.command == "set" for command in proposed):
            return None
        commands: list[plans.Command] = []
        for command in proposed:
            if command.command == "set":
                commands.append(plans.SetSlots(values=command.values) if command.values else plans.AskAgain())
            elif command.command != "start":
                kind = plans.ResumeFlow if command.command == "resume" else plans.CancelFlow
                commands.append(kind(flow=command.flow))
        # The first thing asked for runs now. The others are shelved before it, the next one on top.
        commands += [plans.StartFlow(flow=c.flow or "", slots=c.values, later=True) for c in reversed(starts[1:])]
        commands += [self._start(context, first, words, alone=len(starts) == 1) for first in starts[:1]]
        return TurnPlan(commands=commands)

    def _start(self, context: TurnContext, command: _Command, words: str, *, alone: bool) -> plans.StartFlow:
        flow = command.flow or ""
        if not (alone and self.requests.abilities.has("flow", flow)):
            return plans.StartFlow(flow=flow, slots=command.values)
        found = self.requests.start(context, flow, words)
        return found.model_copy(update={"slots": {**found.slots, **command.values}})

    def _writes_unasked(self, flow: str) -> bool:
        """A write with no `confirm` takes the request itself for consent, so a model's guess at it is not enough."""
        if not self.requests.abilities.has("flow", flow):
            return False
        blocks = self.requests.tasks.programs.current(flow).blocks.values()
        return any(isinstance(step, RunAction) and step.unconfirmed for steps in blocks for step in steps)


def _splits_a_word(value: str, words: str) -> bool:
    """The `1` of `A1001` is in the customer's message, but it is no quantity of theirs, nor is `money` a size M."""
    value, words = fold(value), fold(words)
    wholes = list(_WHOLE.finditer(words))
    inside = {place for whole in wholes for place in range(whole.start() + 1, whole.end())}
    no_end = inside - {whole.end("number") for whole in wholes}  # `2pcs` gives 2, though `2XL` gives no XL
    found = [place for place in range(len(words)) if words.startswith(value, place)]
    return bool(found) and all(place in inside or place + len(value) in no_end for place in found)
