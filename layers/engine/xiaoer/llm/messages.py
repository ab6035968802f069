"""What goes to a model and what comes back, in no vendor's terms."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass
class ToolCall:
    id: str = ""
    name: str = ""
    arguments: str = ""  # JSON, as the model wrote it
    extra: str = ""  # JSON that a vendor attaches and wants back, such as Gemini's thought signature


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: dict[str, Any]


@dataclass
class Message:
    role: Literal["user", "assistant", "tool"]
    content: str = ""
    tool_calls: list[ToolCall] = field(default_factory=list)
    tool_call_id: str = ""
    reasoning: Any = None  # the provider's own record of it, which some want back unchanged


@dataclass
class ModelRequest:
    system: str
    messages: list[Message]
    tools: list[ToolSpec] = field(default_factory=list)
    temperature: float | None = None
    max_tokens: int = 4096
    schema: dict[str, Any] | None = None  # asks for JSON of this shape
    quick: bool = False  # not worth thinking about, where a vendor lets that be said


@dataclass(frozen=True)
class Usage:
    input_tokens: int
    output_tokens: int
    estimated: bool = False


@dataclass(frozen=True)
class Piece:
    """
    Part of a model's answer, or of the thinking before it, as it arrives.

    Example:
        class Calm(Advisor):
            order = 50

            def stream(self, call, pieces):
                return (Piece(piece.kind, piece.text.replace("!", ".")) for piece in pieces)
    """

    kind: Literal["text", "thinking"]
    text: str


@dataclass
class Ending:
    """The last thing that a provider yields."""

    tool_calls: list[ToolCall] = field(default_factory=list)
    usage: Usage | None = None
    reasoning: Any = None
    truncated: bool = False  # it stopped at `max_tokens`


@dataclass
class ModelResponse(Ending):
    text: str = ""
    thinking: str = ""


class ModelFailed(Exception):
    """
    A call to a model failed, and the bot carries on without it. An advisor can raise it to stop a call.
    The message is logged, so it must quote neither the vendor nor the customer.

    Example:
        class Pause(Advisor):
            order = 50

            def before(self, call: ModelCall) -> None:
                if self.secret("PAUSE_MODELS"):
                    raise ModelFailed("paused by the shop")
    """

    def __init__(self, cause: str, *, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after  # None if asking again would not help


def estimate_tokens(text: str) -> int:
    """Four Latin letters, or four thirds of a Chinese character, to a token."""
    return math.ceil(len(text.encode()) / 4)


def estimate_usage(request: ModelRequest, response: ModelResponse) -> Usage:
    sent = [request.system, *map(str, request.tools)]
    for message in request.messages:
        sent += [message.content, *(call.arguments for call in message.tool_calls)]
    received = [response.text, response.thinking, *(call.arguments for call in response.tool_calls)]
    return Usage(sum(map(estimate_tokens, sent)), sum(map(estimate_tokens, received)), estimated=True)
