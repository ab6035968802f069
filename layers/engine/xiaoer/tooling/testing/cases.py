"""The format of a bot's tests/*.yaml."""

from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from xiaoer.base.config import Config, Duration, Name
from xiaoer.dialogue.messages import MAX_TEXT, Id, ObjectRef
from xiaoer.dialogue.state import HandledBy
from xiaoer.dialogue.turns import Track

CONFIRM = "confirm"  # what `asks` calls a `confirm` step's question
_MESSAGES = ("user", "press", "card")
_LONGEST_WAIT = 10 * 365 * 86400


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _by_name(default: Any) -> Any:
    def convert(value: Any) -> Any:
        return value if isinstance(value, dict) else dict.fromkeys(map(str, _as_list(value)), default)

    return convert


Words = Annotated[str, Field(pattern=r"\S", max_length=MAX_TEXT)]
Phrases = Annotated[list[Words], BeforeValidator(_as_list, json_schema_input_type=Words | int | float | list[Any])]
Use = Annotated[
    dict[Name, dict[str, Any]],
    Field(min_length=1, max_length=1),
    BeforeValidator(_by_name({}), json_schema_input_type=Name | dict[Name, dict[str, Any]]),
]
Uses = Annotated[list[Use], BeforeValidator(_as_list, json_schema_input_type=Use | list[Use])]
Faults = Annotated[
    dict[Name, Words],
    BeforeValidator(_by_name("unavailable"), json_schema_input_type=Name | list[Name] | dict[Name, Words]),
]


class Expected(Config):
    """Only the keys that are given are checked."""

    says: Phrases = Field([], description="Each is part of what the bot says, its cards included")
    never_says: Phrases = Field([], description="None is part of what the bot says")
    silent: bool = Field(False, description="The bot says nothing")
    asks: Name | None = Field(None, description="The slot that it waits for, or `confirm`; null for nothing")
    buttons: Phrases = Field([], description="The titles of all its buttons, in order")
    sources: Phrases = Field([], description="Each is among the files that it cites")
    calls: Uses = Field([], description="Every action called, in order: a name, or `name: {argument: value}`")
    sends: Uses = Field([], description="Every reply tool that sent to a channel, written as for `calls`")
    intent: Name | None = Field(None, description="The flow or intent that took the message")
    track: Track | None = None
    slots: dict[str, Any] = Field({}, description="Values that the active task holds")
    handled_by: HandledBy | None = None


class Failure(Config):
    """As `on_error` sees it."""

    kind: Literal["refused", "failed", "unknown", "missing"] = Field(
        "refused", description="The shop said no; the call did nothing; it may have worked; the action is gone"
    )
    code: str = "unavailable"
    message: str = ""
    status: int | None = None


class CallOutcome(Config):
    result: Any = None
    error: Failure | None = None


class TestEvent(Config):
    name: Name
    data: Any = {}


class TestTurn(Expected):
    """What happens, in the order of these keys, and what is expected of it."""

    stubs: dict[Name, Any] = Field({}, description="Results of actions, from this turn on")
    fail: Faults = Field({}, description="Actions that fail: a name, or `name: timeout`, `refused` or an error code")
    outcomes: dict[Name, list[CallOutcome]] = Field({}, description="How an action's calls end in this turn, in order")
    wait: Annotated[Duration, Field(le=_LONGEST_WAIT)] | None = Field(None, description="Time that passes")
    takeover: bool | None = Field(None, description="Staff take the conversation over; with false, hand it back")
    staff: Words | None = Field(None, description="What staff write")
    approve: bool | None = Field(
        None, description="A supervisor approves the oldest waiting write; with false, declines"
    )
    event: TestEvent | None = Field(None, description="An event that the shop sends")
    user: Words | None = Field(None, description="What the customer types")
    press: Words | None = Field(None, description="The title of the button or card that the customer presses")
    card: ObjectRef | None = Field(None, description="The order or product that the customer sends")
    photo: bool = Field(False, description="The customer sends a photo, alone or with what they type")
    agent: Name | None = Field(None, description="The agent that the message is addressed to")
    twice: bool = Field(False, description="The message is delivered twice, under one id")

    @property
    def has_message(self) -> bool:
        return self.photo or any(getattr(self, key) for key in _MESSAGES)

    @property
    def has_event(self) -> bool:
        return (
            self.has_message or bool(self.wait or self.staff or self.event) or {self.takeover, self.approve} != {None}
        )

    @field_validator("user", "press", "staff", mode="before")
    @classmethod
    def _as_typed(cls, words: Any) -> Any:
        return str(words).lower() if isinstance(words, bool) else words

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if sum(getattr(self, key) is not None for key in _MESSAGES) > 1:
            raise ValueError("a turn has one message; put `user`, `press` and `card` in turns of their own")
        if self.twice and not self.has_message:
            raise ValueError("there is no message to send twice; add `user`, `press` or `card`")
        if not self.has_event and (not self.model_fields_set or self.model_fields_set - {"fail", "stubs", "outcomes"}):
            raise ValueError("nothing happens in this turn; add `user`, `press`, `card`, `wait`, `staff` or `takeover`")
        return self


class ConversationTest(Config):
    name: Words
    sender: Id = Field("u1", description="The conversation's id, and `customer.id`")
    guest: bool = Field(False, description="The customer is not signed in, so has no `customer.id`")
    today: date | None = Field(None, description="The day on which it starts")
    time: Annotated[str, Field(pattern=r"^([01]?\d|2[0-3]):[0-5]\d$")] | None = Field(
        None, description="By default, 12:00"
    )
    language: Name | None = Field(None, description="The language to answer in until the customer's words show one")
    stubs: dict[Name, Any] = Field({}, description="The result of each action")
    turns: list[TestTurn] = Field(min_length=1)
