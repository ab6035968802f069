from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from xiaoer.dialogue.messages import BotMessage, Button, UserMessage
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.turns import Turn


class Progress(Protocol):
    """How a slow handler keeps within the turn's time, and shows a waiting client what it has so far."""

    def seconds_left(self) -> float:
        """How long the next call may take. Ask before each one: asking renews a lease that can be renewed."""

    def emit(self, event: str, data: Mapping[str, Any]) -> None: ...


class Unwatched:
    def seconds_left(self) -> float:
        return 20.0

    def emit(self, event: str, data: Mapping[str, Any]) -> None:
        """Nobody is listening."""


class Taken(NamedTuple):
    """A value that was not simply the answer to its question."""

    title: str
    value: str
    is_free_text: bool


@dataclass
class TurnContext:
    state: DialogueState
    turn: Turn
    message: UserMessage | None
    now: float
    language: str
    progress: Progress
    new_id: Callable[[], str]
    words: str = ""  # what the turn is about: this message's text, or that of the message it carries on
    retrieval: Any = None  # of the plan that is being carried out
    taken: list[Taken] = field(default_factory=list)

    def case_fields(self) -> dict[str, Any]:
        """What every case that begins in this turn keeps."""
        state = self.state
        who = {name: getattr(state, name) for name in ("authenticated_id", "customer_id", "customer_email")}
        return {"id": self.new_id(), "opened_at": self.now, "language": self.language, **who}

    def say(self, text: str, buttons: Sequence[Button] = ()) -> None:
        self.turn.messages.append(BotMessage(text=text, buttons=list(buttons)))
