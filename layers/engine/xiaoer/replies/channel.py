"""What every channel is given, and must give back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, Field

from xiaoer.base.config import Config, Duration
from xiaoer.base.ids import new_id
from xiaoer.dialogue.messages import BotMessage, ObjectRef, Send, UserMessage

DELIVERY_PREFIX = "xiaoer_"  # of every delivery id, so that an echo of one is known
Words = Annotated[str, Field(pattern=r"\S")]


def new_delivery_id() -> str:
    return f"{DELIVERY_PREFIX}{new_id()}"


class ToolSend(Send):
    """Its id is made at the call, so that the caller can look for it among the conversation's replies."""

    id: str = Field(default_factory=new_delivery_id)
    follows: int = 0  # how many of its turn's messages came before it


@dataclass(frozen=True)
class ReplyResult:
    """
    How a send went. A channel's `send` returns one, and so does a call of a reply tool.

    Example:
        ReplyResult.sent("the platform's id for the message")
        ReplyResult.failed("HTTP 429", retryable=True, retry_after=30)
    """

    success: bool
    message_id: str | None = None
    reason: str = ""
    retryable: bool = False
    retry_after: float | None = None
    parameter: str | None = None  # the argument that was wrong
    too_late: bool = False  # the platform takes nothing more until the customer writes again

    @classmethod
    def sent(cls, message_id: str | None = None) -> "ReplyResult":
        return cls(True, message_id)

    @classmethod
    def failed(cls, reason: str, *, retryable: bool = False, retry_after: float | None = None) -> "ReplyResult":
        return cls(False, None, reason, retryable, retry_after)

    @classmethod
    def wrong(cls, parameter: str, reason: str) -> "ReplyResult":
        return cls(False, reason=f"{parameter}: {reason}", parameter=parameter)


@dataclass(frozen=True)
class ChannelExecutionContext:
    """
    Whose message a channel is sending, and why. A send may be repeated, so pass `delivery_id` on to the receiver.

    Example:
        def headers_for(context: ChannelExecutionContext) -> dict:
            return {"Idempotency-Key": context.delivery_id, "Content-Language": context.language}
    """

    conversation_id: str
    delivery_id: str  # the same on every try
    session_id: str | None = None
    user_id: str | None = None
    project: str = ""
    language: str = "en"
    tool_name: str | None = None
    source: str = "turn"  # or flow, agent, python, api, handoff
    in_reply_to: str | None = None
    extensions: Mapping[str, Any] = field(default_factory=dict)
    transcript: list[BotMessage] = field(default_factory=list)  # what an in-app channel adds its message to


@dataclass(frozen=True)
class Choice:
    """A button, or a card that can be picked."""

    title: str
    number: int | None = None  # typing it picks this one
    payload: str | None = None
    object: ObjectRef | None = None


@dataclass(frozen=True)
class Outgoing:
    """
    One thing to send, within the channel's limits. Choices that it cannot show are a numbered list in `text`.

    Example:
        def body_for(outgoing: Outgoing) -> dict:
            return {"text": outgoing.text, "buttons": [choice.title for choice in outgoing.choices]}
    """

    text: str = ""
    choices: Sequence[Choice] = ()
    parameters: Mapping[str, Any] = field(default_factory=dict)  # of a reply tool
    address: Mapping[str, Any] = field(default_factory=dict)  # of the customer, if it is for them
    message: BotMessage | None = None  # the whole of what the bot said, if this is not a tool's send
    is_last: bool = True  # of the parts that a long text is split into


class Rate(Config):
    sends: int = Field(ge=1, le=1000)
    per: Duration


class ChannelSettings(Config):
    rate: Rate | None = None


class TextParameters(Config):
    content: Words


class Channel(ABC):
    """
    A way to deliver messages. Subclass it in extensions.py, give it a `code`, and write `send`.
    It need only send text: long messages are split to `max_size`, and buttons become a numbered list.

    Example:
        import urllib3

        class Pager(Channel):
            code = "PAGER"

            def send(self, outgoing: Outgoing, context: ChannelExecutionContext) -> ReplyResult:
                page = {"id": context.delivery_id, "text": outgoing.text}
                status = urllib3.request("POST", "https://pager.example", json=page, timeout=10, retries=False).status
                return ReplyResult.sent() if status < 300 else ReplyResult.failed("refused", retryable=status >= 500)
    """

    code: ClassVar[str]
    description: ClassVar[str] = ""
    asynchronous: ClassVar[bool] = True  # through the outbox, after the turn; else at once, into the transcript
    family: ClassVar[str] = "webhook"  # which queue and `deliver` function send for it
    Settings: ClassVar[type[BaseModel]] = ChannelSettings
    Parameters: ClassVar[type[BaseModel]] = TextParameters
    text_parameter: ClassVar[str] = "content"
    title_parameter: ClassVar[str | None] = None
    recipient: ClassVar[str | None] = None  # the parameter, and the setting, that say where a send goes
    max_size: ClassVar[int | None] = None
    max_size_with_choices: ClassVar[int | None] = None
    late_replies: ClassVar[int] = 0  # of those that were too late, how many follow the customer's next message

    def __init__(self, name: str, settings: Mapping[str, Any]) -> None:
        self.name = name
        self.settings: Any = self.Settings.model_validate(settings)

    @abstractmethod
    def send(self, outgoing: Outgoing, context: ChannelExecutionContext) -> ReplyResult: ...

    @classmethod
    def address_of(cls, email: str | None) -> dict[str, Any] | None:
        """How to reach a customer who did not come by this channel. None if it cannot."""
        return {}

    @classmethod
    def matches(cls, recipient: str, allowed: str) -> bool:
        """Whether an entry of the channel's `allow` list covers a recipient."""
        return recipient == allowed

    def size(self, text: str) -> int:
        """In the unit of `max_size`."""
        return len(text.encode())

    def can_show(self, choices: Sequence[Choice]) -> bool:
        return False

    def check(self) -> ReplyResult | None:
        """Tries its credentials without sending anything, for `xiaoer doctor`. None if that cannot be done."""
        return None

    def when_late(self) -> "Channel | None":
        """Another way to send what was too late, if the channel has one."""
        return None

    def pace(self, outgoing: Outgoing) -> tuple[str, Rate] | None:
        """The rate that a send counts against, and a name for all the sends that share it."""
        rate = getattr(self.settings, "rate", None)
        return (self.name, rate) if isinstance(rate, Rate) else None


@dataclass(frozen=True)
class Callback:
    """A platform's HTTP request, with its body as it was signed."""

    method: str
    headers: Mapping[str, str]  # names in lower case
    query: Mapping[str, str]
    body: bytes


@dataclass(frozen=True)
class Bounce:
    """A platform's word that it did not deliver a message which it had taken."""

    conversation_id: str
    delivery_id: str
    platform_message_id: str
    reason: str
    too_late: bool = False


@dataclass(frozen=True)
class Receipt:
    """The messages in a callback, and the answer that the platform expects."""

    messages: Sequence[UserMessage] = ()
    answers_later: bool = False  # it tells the sender that the message is only queued
    body: str = "{}"
    content_type: str = "application/json"
    bounces: Sequence[Bounce] = ()


class TwoWayChannel(Channel):
    @abstractmethod
    def receive(self, callback: Callback) -> Receipt:
        """Raises BadSignature, before reading anything else, unless the platform signed the callback."""

    def fetch(self, handle: str) -> bytes | None:
        """The file that one of a message's `handles` stands for. None if the platform will not give it."""
        return None
