"""What every channel is given, and must give back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from xiaoer.base.config import Config
from xiaoer.dialogue.messages import Send, UserMessage


@dataclass(frozen=True)
class ReplyResult:
    success: bool
    message_id: str | None = None
    reason: str = ""
    retryable: bool = False
    retry_after: float | None = None

    @classmethod
    def sent(cls, message_id: str | None = None) -> "ReplyResult":
        return cls(True, message_id)

    @classmethod
    def failed(cls, reason: str, *, retryable: bool = False, retry_after: float | None = None) -> "ReplyResult":
        return cls(False, None, reason, retryable, retry_after)


@dataclass(frozen=True)
class ChannelExecutionContext:
    conversation_id: str
    delivery_id: str  # the same on every try
    session_id: str | None = None
    user_id: str | None = None
    project: str = ""
    tool_name: str | None = None
    source: str = "turn"
    in_reply_to: str | None = None
    extensions: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Callback:
    """A platform's HTTP request, with its body as it was signed."""

    method: str
    headers: Mapping[str, str]  # names in lower case
    query: Mapping[str, str]
    body: bytes


@dataclass(frozen=True)
class Receipt:
    """The messages in a callback, and the answer that the platform expects."""

    messages: Sequence[UserMessage] = ()
    status: int = 200
    body: str = "{}"
    content_type: str = "application/json"


class Channel(ABC):
    code: ClassVar[str]
    description: ClassVar[str] = ""
    family: ClassVar[str] = "webhook"  # which queue and `deliver` function send for it
    Settings: ClassVar[type[Config]] = Config

    def __init__(self, name: str, settings: Mapping[str, Any]) -> None:
        self.name = name
        self.settings: Any = self.Settings.model_validate(settings)

    @abstractmethod
    def send(self, send: Send, context: ChannelExecutionContext) -> ReplyResult: ...


class TwoWayChannel(Channel):
    @abstractmethod
    def receive(self, callback: Callback) -> Receipt:
        """Raises a 401 Problem, before reading anything else, unless the platform signed the callback."""
