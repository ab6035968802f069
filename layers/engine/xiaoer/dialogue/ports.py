"""What the engine calls. Other rooms implement these."""

from collections.abc import Collection, Sequence
from typing import Protocol

from xiaoer.dialogue.cases import Case
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import Button
from xiaoer.dialogue.plans import Command, TurnPlan
from xiaoer.dialogue.tasks import Task
from xiaoer.dialogue.turns import Turn


class TurnPlanner(Protocol):
    def plan(self, context: TurnContext) -> Sequence[TurnPlan]:
        """One or more, in the order in which they are to run."""


class Tasks(Protocol):
    def handle(self, context: TurnContext, commands: Sequence[Command]) -> None: ...

    def settle(self, context: TurnContext, *, first_try: bool) -> None:
        """Sends the open attempt's request, and carries its task on if the outcome is known."""

    def take_attachments(self, context: TurnContext) -> bool:
        """Whether that answers the message."""

    def title(self, task: Task, language: str) -> str: ...

    def open_slots(self, task: Task) -> Collection[str]:
        """The slots that a customer may fill or correct, in the version of the flow that the task runs."""


class Answerer(Protocol):
    def handle(self, context: TurnContext, intent: str) -> None: ...


class Voice(Protocol):
    """The bot's own phrases: system flows, which a bot can override."""

    def say(self, context: TurnContext, name: str, buttons: Sequence[Button] = (), /, **values: object) -> None: ...

    def button(self, context: TurnContext, name: str, payload: str) -> Button: ...


class Transcript(Protocol):
    def latest(self, sender_id: str, limit: int) -> list[Turn]:
        """The last turns, oldest first."""


class PendingApprovals(Protocol):
    def takes_button(self, context: TurnContext) -> bool:
        """Answers a press of a Withdraw button."""

    def takes(self, context: TurnContext) -> bool:
        """Answers a message that asks after a write which awaits approval, or withdraws it."""

    def follow_up(self, context: TurnContext) -> None: ...


class CaseKeeper(Protocol):
    def wake(self, context: TurnContext, case: Case) -> None:
        """Its `due_at` has come. It must leave with a later one, with none, or out of the state."""
