"""A model proposes plans, which the validator then trusts no more than any others."""

import re
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from xiaoer.base.text import fold
from xiaoer.dialogue import plans
from xiaoer.dialogue.plans import SEARCH, Doubt, TurnPlan
from xiaoer.dialogue.validator import MAX_COMMANDS
from xiaoer.flows.definitions import RunAction
from xiaoer.llm.advisors import Occasion
from xiaoer.llm.messages import ModelFailed
from xiaoer.llm.models import Models
from xiaoer.planning.buttons import doing, doubting
from xiaoer.planning.llm_prompt import planning_request
from xiaoer.planning.requests import Requests
from xiaoer.planning.situation import Situation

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


class _Question(BaseModel):
    """One of several things that a message asks for."""

    command: Literal["answer"]
    intent: str
    words: str


class _Proposal(BaseModel):
    track: Literal["task", "knowledge", "chitchat", "human", "unclear"]
    commands: list[_Command | _Question] | None = None
    intent: str | None = None


@dataclass(eq=False, repr=False)
class LlmPlanner:
    models: Models
    model: str

    def __call__(self, situation: Situation) -> list[TurnPlan]:
        if not self.models.is_on(self.model):
            return []
        context = situation.context
        turn = context.turn
        occasion = Occasion("plan", context.state.sender_id, turn.details, turn.at, context.progress.seconds_left)
        request = planning_request(situation, self.models.configs[self.model])
        try:
            text = self.models.call(self.model, request, occasion.within(_SECONDS)).text
            proposal = _Proposal.model_validate_json(text[text.find("{") : text.rfind("}") + 1])  # out of any fence
        except (ModelFailed, ValidationError):
            return []
        return [plan.model_copy(update={"planner": "llm"}) for plan in _plans(situation, proposal)]


def _plans(situation: Situation, proposal: _Proposal) -> list[TurnPlan]:
    proposed, words = proposal.commands or [], situation.utterance.whole.words
    if len(proposed) > MAX_COMMANDS:
        return [doubting("unclear")]
    questions = [_answering(situation, each.intent, each.words) for each in proposed if isinstance(each, _Question)]
    match proposal.track:
        case "task" if proposed:
            commands = [each for each in proposed if isinstance(each, _Command)]
            tasks = _tasks(situation, commands, words)
            return [*questions, *tasks] if tasks or not commands else []
        case "knowledge":
            return questions or [_answering(situation, proposal.intent or SEARCH, words)]
        case "chitchat":
            return [TurnPlan(chitchat=SMALL_TALK)]
        case "human":
            return [TurnPlan(handoff=True)]
    return []


def _answering(situation: Situation, intent: str, words: str) -> TurnPlan:
    is_known = situation.abilities.has("intent", intent)
    plan = situation.requests.plan(situation.context, intent, words) if is_known else TurnPlan(knowledge=intent)
    return plan.model_copy(update={"words": words})


def _tasks(situation: Situation, proposed: list[_Command], words: str) -> list[TurnPlan]:
    starts = [command for command in proposed if command.command == "start"]
    if any(_splits_a_word(value, words) for command in proposed for value in command.values.values()):
        return [doubting("unclear")]
    if any(_writes_unasked(situation.requests, command.flow or "") for command in starts):
        return [TurnPlan(doubt=Doubt(reason="unsure", candidates={c.flow or "": words for c in starts}))]
    task = situation.context.state.open_task
    if task and _writes_unasked(situation.requests, task.flow) and any(each.command == "set" for each in proposed):
        return []
    steps: list[plans.Command] = []
    for command in proposed:
        if command.command == "set":
            steps.append(plans.SetSlots(values=command.values) if command.values else plans.AskAgain())
        elif command.command != "start":
            steps.append((plans.ResumeFlow if command.command == "resume" else plans.CancelFlow)(flow=command.flow))
    started = [_start(situation, command, words, alone=len(starts) == 1) for command in starts]
    reads = [start for start in started if not situation.requests.writes(start.flow) and start.slots]
    return [doing(command) for command in (*reads, *steps, *(start for start in started if start not in reads))]


def _start(situation: Situation, command: _Command, words: str, *, alone: bool) -> plans.StartFlow:
    flow = command.flow or ""
    if not (alone and situation.abilities.has("flow", flow)):
        return plans.StartFlow(flow=flow, slots=command.values)
    (found,) = situation.requests.plan(situation.context, flow, words).commands
    assert isinstance(found, plans.StartFlow)
    return found.model_copy(update={"slots": {**found.slots, **command.values}})


def _writes_unasked(requests: Requests, flow: str) -> bool:
    """A write with no `confirm` takes the request itself for consent, so a model's guess at it is not enough."""
    if not requests.abilities.has("flow", flow):
        return False
    blocks = requests.tasks.programs.current(flow).blocks.values()
    return any(isinstance(step, RunAction) and step.unconfirmed for steps in blocks for step in steps)


def _splits_a_word(value: str, words: str) -> bool:
    """The `1` of `A1001` is in the customer's message, but it is no quantity of theirs, nor is `money` a size M."""
    value, words = fold(value), fold(words)
    wholes = list(_WHOLE.finditer(words))
    inside = {place for whole in wholes for place in range(whole.start() + 1, whole.end())}
    no_end = inside - {whole.end("number") for whole in wholes}  # `2pcs` gives 2, though `2XL` gives no XL
    found = [place for place in range(len(words)) if words.startswith(value, place)]
    return bool(found) and all(place in inside or place + len(value) in no_end for place in found)
