"""What a planner may propose. Nothing in a plan is trusted until the validator has seen it."""

from typing import Any, Literal, cast

from pydantic import BaseModel

from xiaoer.dialogue.messages import ObjectRef
from xiaoer.dialogue.trace import PlanOutline
from xiaoer.dialogue.turns import Track

SEARCH = "search"  # the built-in knowledge intent: look through all of the shop's files
CATALOG = "catalog"  # and the one that answers from its products


class StartFlow(BaseModel):
    command: Literal["start"] = "start"
    flow: str
    slots: dict[str, str] = {}
    later: bool = False  # the second of two things asked for: it waits among the paused tasks
    another: bool = False  # about something other than the focused object


class ResumeFlow(BaseModel):
    command: Literal["resume"] = "resume"
    flow: str | None = None


class CancelFlow(BaseModel):
    command: Literal["cancel"] = "cancel"
    flow: str | None = None


class SetSlots(BaseModel):
    """Values are the customer's own words, such as "两件"; the task reads them by each slot's type."""

    command: Literal["set"] = "set"
    values: dict[str, str]
    flow: str | None = None  # by default, the open task's
    replacing: dict[str, str] = {}  # for a slot, the part of its text that the value takes the place of


class Reopen(BaseModel):
    """The customer says that an answer was wrong, and has not yet given another."""

    command: Literal["reopen"] = "reopen"
    slot: str


class Choose(BaseModel):
    command: Literal["choose"] = "choose"
    token: str


class AnswerConsent(BaseModel):
    command: Literal["consent"] = "consent"
    granted: bool
    consent_id: str | None = None


class AskAgain(BaseModel):
    """The answer to the task's question was unclear."""

    command: Literal["ask_again"] = "ask_again"


Command = StartFlow | ResumeFlow | CancelFlow | SetSlots | Reopen | Choose | AnswerConsent | AskAgain

Reason = Literal[
    "unclear",
    "unsure",
    "several",
    "empty",
    "attachment",
    "object",
    "missing_object",
    "out_of_date",
    "lapsed",
    "declined",
    "language",
    "not_ours",
    "left_over",
    "left_out",
    "at_a_loss",
]


class Doubt(BaseModel):
    reason: Reason
    candidates: dict[str, str] = {}  # flows and intents to offer, best first, each with the words that it is for
    topics: dict[str, str] = {}  # the topic for which each candidate is offered, if it is for one


class TurnPlan(BaseModel):
    commands: list[Command] = []
    knowledge: str | None = None
    chitchat: str | None = None
    handoff: bool = False
    repeat: bool = False
    doubt: Doubt | None = None
    object: ObjectRef | None = None  # typed by its id, or one in view, to become the focus
    words: str | None = None  # the part of the message that it is for, or an earlier message that this one carries on
    topic: str | None = None  # of the built-in library, if the bot has it on
    confidence: float = 1.0
    planner: str = "rule"
    retrieval: Any = None  # what the planner found in the files, so that they are not searched again

    @property
    def tracks(self) -> list[Track]:
        present: list[tuple[Track, Any]] = [
            ("task", self.commands),
            ("knowledge", self.knowledge),
            ("chitchat", self.chitchat),
            ("chitchat", self.repeat),
            ("human", self.handoff),
        ]
        return [track for track, part in present if part]

    @property
    def targets(self) -> list[str]:
        """The flows that it starts and the intent that it answers."""
        flows = [command.flow for command in self.commands if isinstance(command, StartFlow)]
        return [*flows, self.knowledge] if self.knowledge else flows

    @property
    def continues_a_task(self) -> bool:
        return any(isinstance(command, SetSlots | ResumeFlow | Reopen | AskAgain) for command in self.commands)

    @property
    def ends_a_task(self) -> bool:
        return any(isinstance(command, CancelFlow | AnswerConsent) for command in self.commands)

    def outline(self) -> PlanOutline:
        tracks = self.model_dump(exclude_defaults=True, include={"knowledge", "chitchat", "handoff", "repeat"})
        outline = cast(PlanOutline, {"confidence": round(self.confidence, 3), **tracks, "planner": self.planner})
        if self.commands:
            named = {"command", "flow", "granted"}
            outline["commands"] = [command.model_dump(include=named, exclude_none=True) for command in self.commands]
        if self.doubt:
            outline["doubt"] = {"reason": self.doubt.reason, "candidates": list(self.doubt.candidates)}
        return outline
