"""What the two-way chat platforms share: who wrote, what a press stands for, and tokens that expire."""

import json
import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, ClassVar, Literal, TypeVar

from xiaoer.base import clock
from xiaoer.base.config import Config
from xiaoer.base.ids import digest
from xiaoer.base.refusals import (
    Invalid,
    TooLarge,
)
from xiaoer.base.text import clip, fold
from xiaoer.channels.common import Url
from xiaoer.channels.contents import typed
from xiaoer.dialogue.messages import MAX_ID, MAX_TEXT, ObjectRef, Origin, UserMessage
from xiaoer.replies.channel import (
    Callback,
    ChannelSettings,
    Choice,
    Outgoing,
    Rate,
    Receipt,
    ReplyResult,
    TwoWayChannel,
    Words,
)

_MAX_CALLBACK_BYTES = 3 * 1024 * 1024  # WhatsApp's largest
_TITLE_BYTES = 60  # as much of a title as the engine keeps
_TOKEN_MARGIN = 300
Got = TypeVar("Got")
_tokens: dict[str, tuple[str, float]] = {}


class ChatSettings(ChannelSettings):
    api_url: Url
    to: str | None = None  # the chat that reply tools post to; with none, they answer the customer
    allow: list[str] = []


class ChatParameters(Config):
    content: Words
    to: str | None = None


class ChatChannel(TwoWayChannel):
    family = "chat"
    Parameters = ChatParameters
    recipient = "to"
    max_choices: ClassVar[int] = 0  # that it can show as buttons
    max_press_bytes: ClassVar[int] = 64
    joins: ClassVar[Literal["all", "plain"] | None] = None  # as in `Origin`
    always_numbers: ClassVar[bool] = False  # even its buttons

    @classmethod
    def address_of(cls, email: str | None) -> None:
        """A platform gives its user's address only when they write."""

    def receive(self, callback: Callback) -> Receipt:
        if len(callback.body) > _MAX_CALLBACK_BYTES:
            raise TooLarge("The body is over 3 MB.")
        with _expecting_the_platforms_shape():
            return self.read(callback)

    @abstractmethod
    def read(self, callback: Callback) -> Receipt:
        """Checks the signature first. After that, it may take the platform's shapes for granted."""

    def can_show(self, choices: Sequence[Choice]) -> bool:
        titles = [fold(clip(choice.title, _TITLE_BYTES)) for choice in choices]
        # A press that is too long stands for its title, which picks only while the engine holds it, and alone.
        by_title = [
            (choice, title)
            for choice, title in zip(choices, titles, strict=True)
            if self.press(choice).startswith("t:")
        ]
        told_apart = all(choice.number and titles.count(title) == 1 for choice, title in by_title)
        return len(choices) <= self.max_choices and all(titles) and told_apart

    def pace(self, outgoing: Outgoing) -> tuple[str, Rate] | None:
        return (f"{self.name} {self.chat_for(outgoing)}", self.settings.rate) if self.settings.rate else None

    def chat_for(self, outgoing: Outgoing) -> str:
        return str(outgoing.address.get("to") or self.settings.to)

    def endpoint(self, path: str) -> str:
        return f"{self.settings.api_url.rstrip('/')}/{path}"

    def press(self, choice: Choice) -> str:
        """What a button carries. The engine's own payloads go bare, since they may fill Telegram's 64 bytes."""
        if choice.object:
            data = f"o:{json.dumps([choice.object.type, choice.object.id], ensure_ascii=False)}"
        else:
            data = str(choice.payload) if str(choice.payload).startswith("/") else f"p:{choice.payload}"
        fits = len(data.encode()) <= self.max_press_bytes
        return data if fits else f"t:{clip(choice.title, _TITLE_BYTES)}"

    def message(
        self, who: object, message_id: object, address: Mapping[str, Any], content: Mapping[str, Any]
    ) -> UserMessage:
        """`content` is from `pressed`, or from channels/contents.py."""
        return UserMessage(
            **content,
            sender_id=f"{self.name}:{who}",
            message_id=_within_limit(message_id),
            received_at=clock.now(),
            origin=Origin(
                channel=self.name,
                address=dict(address),
                numbered_buttons=self.always_numbers or not self.max_choices,
                joins=self.joins,
            ),
        )


def quoting(message_id: object) -> dict[str, Any]:
    """A yes that quotes a message is an answer to that one."""
    return {"in_reply_to": _within_limit(message_id)} if message_id else {}


def _within_limit(message_id: object) -> str:
    return str(message_id) if len(str(message_id)) <= MAX_ID else digest(message_id, 32)


def pressed(data: str) -> dict[str, Any]:
    """A button that other software left in the chat is a payload: a refused callback would only come again."""
    return read_press(data) or {"payload": data[:MAX_TEXT]}


def read_press(data: str) -> dict[str, Any] | None:
    """The reverse of `ChatChannel.press`. None for what that could not have written."""
    kind, value = data[:2], data[2:]
    if kind == "o:":
        with suppress(TypeError, ValueError):
            object_type, object_id = json.loads(value)
            return {"object": ObjectRef(type=object_type, id=object_id)}
    if kind == "t:":
        return typed(value)
    payload = value if kind == "p:" else data if data.startswith("/") else ""
    return {"payload": payload[:MAX_TEXT]} if payload else None


def shortened(title: str, characters: int) -> str:
    title = " ".join(title.split())
    return title if len(title) <= characters else f"{title[: characters - 1]}…"


def disarmed(text: str, markup: re.Pattern[str]) -> str:
    """A word joiner after the opening mark shows as nothing, and the platform no longer reads it as markup."""
    return markup.sub("\\g<0>\u2060", text)


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def with_token(
    credentials: Sequence[str],
    fetch: Callable[[], tuple[str, float] | ReplyResult],
    send: Callable[[str], Got | None],
) -> Got | ReplyResult:
    """`fetch` gives a token and its lifetime. `send` gives None if the token is refused, and gets a new one once."""
    key = digest(list(credentials), 32)
    for _ in range(2):
        token, good_until = _tokens.get(key, ("", 0))
        if clock.wall() >= good_until:
            fetched = fetch()
            if isinstance(fetched, ReplyResult):
                return fetched
            token = fetched[0]
            _tokens[key] = (token, clock.wall() + fetched[1] - _TOKEN_MARGIN)
        if (result := send(token)) is not None:
            return result
        _tokens.pop(key, None)
    return ReplyResult.failed("a new access token was refused", retryable=True)


def verdict(fetched: tuple[str, float] | ReplyResult) -> ReplyResult:
    """On the credentials that a token was fetched with."""
    return fetched if isinstance(fetched, ReplyResult) else ReplyResult.sent()


@contextmanager
def _expecting_the_platforms_shape() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        missing = f": it has no {error}" if isinstance(error, KeyError) else ""
        raise Invalid.field("body", f"not of the shape that this platform sends{missing}") from None
