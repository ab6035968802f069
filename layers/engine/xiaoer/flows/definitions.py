"""The flow language."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, field_validator, model_validator

from xiaoer.base.config import Config, Duration, Name
from xiaoer.base.formats import Since
from xiaoer.language.topics import Topic
from xiaoer.templating.texts import Expression, PlainText, Template, Templated, Text

Variable = Annotated[str, Field(pattern=r"^[^\W\d_]\w*$", max_length=64)]


class FixedChoice(Config):
    value: Any
    label: PlainText
    also: list[str] = []  # other words for it


def _as_choice(entry: Any) -> Any:
    if not isinstance(entry, dict):
        return {"value": entry, "label": str(entry)}
    if "value" in entry:
        return {"label": str(entry["value"]), **entry}
    return entry if "label" in entry or not entry else {"value": next(iter(entry.values())), "label": entry}


FixedChoices = list[Annotated[FixedChoice, BeforeValidator(_as_choice)]]


class ChoicesFrom(Config):
    """Choices over a result. Its other keys see each entry as `item`."""

    source: Expression = Field(alias="from")
    where: Expression | None = None
    label: Text = "{{ item }}"
    also: Template = ""  # another name for it, such as the label without its details
    value: Expression | None = None
    content: Text = ""
    image: Template = ""


Choices = Annotated[
    Annotated[FixedChoices, Tag("(list)")] | Annotated[ChoicesFrom, Tag("(from)")],
    Discriminator(lambda choices: "(list)" if isinstance(choices, list) else "(from)"),
]


class Slot(Config):
    type: Annotated[
        Literal[
            "text",
            "integer",
            "decimal",
            "boolean",
            "choice",
            "date",
            "email",
            "phone",
            "time",
            "name",
            "address",
            "image",
        ],
        Since(2, "time", "name", "address", "image"),
    ] = "text"
    title: PlainText | None = None  # what customers call it, as in "change the reason to…"
    description: str = ""
    pattern: str | None = None
    object: Name | None = None
    choices: FixedChoices | None = None

    @field_validator("pattern")
    @classmethod
    def _compiles(cls, pattern: str | None) -> str | None:
        try:
            if pattern is not None and re.fullmatch(f"(?a:{pattern})", ""):
                raise ValueError("the pattern matches an empty text; use + in place of *")
        except re.error as error:
            raise ValueError(f"the pattern is not a regular expression ({error.msg})") from None
        return pattern


class ButtonTemplate(Config):
    """It starts a flow, answers an intent, or sends `payload` (by default its title) as the customer's words."""

    title: Text
    payload: Template | None = None
    flow: Name | None = None
    intent: Name | None = None


Buttons = list[Annotated[ButtonTemplate, BeforeValidator(lambda b: {"title": b} if isinstance(b, str) else b)]]


class ObjectTemplate(Config):
    type: Name
    id: Template


class CardTemplate(Config):
    title: Text
    content: Text = ""
    image: Template = ""
    url: Template = ""
    object: ObjectTemplate | None = None
    buttons: Buttons = []


class Validation(Config):
    condition: Expression = Field(alias="if")
    otherwise: Text = Field(alias="else")

    @model_validator(mode="before")
    @classmethod
    def _takes_say(cls, keys: Any) -> Any:
        spellings = {"condition": "if", "say": "else"}
        return {spellings.get(key, key): value for key, value in keys.items()} if isinstance(keys, dict) else keys


class Collect(Config):
    collect: Variable
    ask: Text | None = None
    validation: Validation | None = Field(None, alias="validate")
    default: Templated = None
    optional: bool = False
    choices: Choices | None = None
    many: bool = False

    @model_validator(mode="after")
    def _can_be_filled(self) -> Self:
        if self.ask is None and self.default is None and not self.optional:
            raise ValueError("`collect` needs an `ask`, or a `default` to use without asking")
        return self


class CallsShop(Config):
    arguments: dict[str, Templated] = Field({}, alias="with")
    save: Variable | None = None
    on_error: "Steps" = []


class NeedsApproval(Config):
    condition: Expression = Field("true", alias="if")
    ask: Text | None = None  # what staff read; by default, the action and its arguments


class RunAction(CallsShop):
    action: Name
    unconfirmed: bool = False
    approval: Annotated[NeedsApproval | None, Since(2)] = None


class Identify(CallsShop):
    action: Name = Field(alias="identify")
    id: str = "id"  # the field of the result that becomes customer.id
    tries: int = Field(3, ge=1)


class Confirm(Config):
    confirm: Text


class Say(Config):
    say: Text
    buttons: Buttons = []
    card: CardTemplate | None = None
    cards: list[CardTemplate] = []
    rephrase: bool = False


class Reply(Config):
    reply: Name
    arguments: dict[str, Templated] = Field({}, alias="with")


class If(Config):
    condition: Expression = Field(alias="if")
    then: "Steps"
    otherwise: "Steps" = Field([], alias="else")


class Each(Config):
    each: Expression
    name: Variable = Field("item", alias="as")
    do: "Steps"


class Set(Config):
    set: dict[Variable, Templated]


class CallFlow(Config):
    call: Name


class AskAgain(Config):
    ask_again: Variable | Annotated[list[Variable], Field(min_length=1)]

    @property
    def slots(self) -> list[str]:
        return [self.ask_again] if isinstance(self.ask_again, str) else self.ask_again


class End(Config):
    end: Literal[True, "task"]  # true ends this flow; `task` also ends the flows that called it


class Handoff(Config):
    handoff: Literal[True] | Template  # a text is the reason that staff see


Delay = Annotated[Duration, Field(le=365 * 86400)]  # a pinned flow is kept for a little longer


class ForEvent(Config):
    event: Name
    condition: Expression = Field("true", alias="if")  # it sees the event's data as `event`
    timeout: Delay = 30 * 86400


@Since(2)
class Wait(Config):
    wait: Annotated[
        Annotated[ForEvent, Tag("(event)")] | Annotated[Delay, Tag("(time)")],
        Discriminator(lambda wait: "(event)" if isinstance(wait, dict | ForEvent) else "(time)"),
    ]
    save: Variable | None = None

    @model_validator(mode="before")
    @classmethod
    def _takes_if_beside(cls, keys: Any) -> Any:
        if isinstance(keys, dict) and "if" in keys and isinstance(keys.get("wait"), dict):
            rest = {key: value for key, value in keys.items() if key != "if"}
            return {**rest, "wait": {"if": keys["if"], **keys["wait"]}}
        return keys


STEPS: dict[str, type[Config]] = {
    "collect": Collect,
    "action": RunAction,
    "identify": Identify,
    "confirm": Confirm,
    "say": Say,
    "reply": Reply,
    "each": Each,
    "set": Set,
    "call": CallFlow,
    "ask_again": AskAgain,
    "end": End,
    "handoff": Handoff,
    "wait": Wait,
    "if": If,
}


def _kind(step: Any) -> str | None:
    kinds = (key for key, model in STEPS.items() if (key in step if isinstance(step, dict) else type(step) is model))
    return next((f"({key})" for key in kinds), None)


Step = Annotated[
    Annotated[Collect, Tag("(collect)")]
    | Annotated[RunAction, Tag("(action)")]
    | Annotated[Identify, Tag("(identify)")]
    | Annotated[Confirm, Tag("(confirm)")]
    | Annotated[Say, Tag("(say)")]
    | Annotated[Reply, Tag("(reply)")]
    | Annotated[Each, Tag("(each)")]
    | Annotated[Set, Tag("(set)")]
    | Annotated[CallFlow, Tag("(call)")]
    | Annotated[AskAgain, Tag("(ask_again)")]
    | Annotated[End, Tag("(end)")]
    | Annotated[Handoff, Tag("(handoff)")]
    | Annotated[Wait, Tag("(wait)")]
    | Annotated[If, Tag("(if)")],
    Discriminator(_kind, custom_error_type="unknown_step", custom_error_message="unknown step"),
]
Steps = list[Step]


class Flow(Config):
    title: PlainText | None = None
    description: str = ""
    examples: list[str] = []
    topics: Annotated[list[Topic], Since(2)] = []  # of the built-in library, which start it
    guard: Expression | None = Field(None, alias="if")
    slots: dict[Variable, Annotated[Slot, BeforeValidator(lambda slot: slot or {})]] = {}
    steps: Steps = Field(min_length=1)

    @property
    def can_be_asked_for(self) -> bool:
        return bool(self.examples or self.topics)


Flow.model_rebuild()  # once, so that the models that hold flows share it and start faster
