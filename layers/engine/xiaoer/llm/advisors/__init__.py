"""What every call to a model passes through: `before` in ascending order, `stream` and `after` in descending."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal

from xiaoer.base import clock
from xiaoer.base.secrets import Secrets
from xiaoer.llm.messages import ModelRequest, ModelResponse, Piece


@dataclass(frozen=True)
class Occasion:
    """The turn that a call is made in."""

    purpose: Literal["answer", "chitchat", "plan", "rephrase"]
    conversation_id: str
    details: dict[str, Any]  # stored with the turn
    began_at: float
    seconds_left: Callable[[], float]  # it raises once the turn has lost its conversation

    def within(self, seconds: float) -> "Occasion":
        """The same, with no more than this much time."""
        deadline = clock.wall() + seconds
        return replace(self, seconds_left=lambda: min(self.seconds_left(), deadline - clock.wall()))

    def ms_until(self, moment: float) -> int:
        return max(round((moment - self.began_at) * 1000), 0)

    def record_span(self, kind: str, name: str, status: str, started: float, **more: object) -> None:
        times = {"start_ms": self.ms_until(started), "ms": round((clock.now() - started) * 1000)}
        self.details.setdefault("spans", []).append({"kind": kind, "name": name, "status": status, **times, **more})


@dataclass
class ModelCall:
    """
    One call to a model, as an advisor's hooks see it. `before` may change its `request`; `after` reads its `response`.

    Example:
        class Short(Advisor):
            order = 50

            def before(self, call: ModelCall) -> None:
                call.request.max_tokens = 300
    """

    model: str  # its name in bot.yaml
    occasion: Occasion
    request: ModelRequest
    response: ModelResponse = field(default_factory=ModelResponse)
    error: str | None = None  # why it failed; the response is then what had arrived
    started_at: float = field(default_factory=clock.now)
    first_token_at: float | None = None


class Advisor:
    """
    Hooks around every call to a model. Subclass it in extensions.py, and give it an `order`.
    One instance serves every call, at times on several threads. If a hook raises, the call fails.

    Example:
        class Measure(Advisor):
            order = 50

            def after(self, call: ModelCall) -> None:
                call.occasion.details["answer_length"] = len(call.response.text)
    """

    order: ClassVar[int]
    secret: Secrets  # set when it is loaded

    def before(self, call: ModelCall) -> None:
        """May change `call.request`."""

    def stream(self, call: ModelCall, pieces: Iterator[Piece]) -> Iterator[Piece]:
        """What it yields is what the customer gets."""
        return pieces

    def after(self, call: ModelCall) -> None:
        """Runs if `before` did, also when the call failed."""
