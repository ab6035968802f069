"""How a turn came about. It is stored with the turn, and `?debug=true` shows it."""

from decimal import Decimal
from typing import Any, NotRequired, TypedDict


class ActionRecord(TypedDict):
    """A call to the shop, in enough detail to replay it without the shop."""

    action: str
    arguments: dict[str, Any]
    outcome: str
    result: NotRequired[Any]  # left out if it is large
    code: NotRequired[str]
    message: NotRequired[str]
    status: NotRequired[int]
    unsent: NotRequired[bool]  # nobody was signed in to own the result, so the shop was not asked


class SendRecord(TypedDict):
    """A reply tool's send."""

    tool: str
    source: str
    id: NotRequired[str]  # if it leaves the stack
    arguments: NotRequired[dict[str, Any]]  # by the tool's own names; left out if they are large
    shown: NotRequired[list[int]]  # else, its places among the turn's messages


class PlanOutline(TypedDict, total=False):
    """Names only, since the turn already holds the words."""

    planner: str
    confidence: float
    commands: list[dict[str, Any]]
    knowledge: str
    chitchat: str
    handoff: bool
    repeat: bool
    doubt: dict[str, Any]


class ReadingTrace(TypedDict):
    """How the message was read. Places count characters of the text as it was typed."""

    spans: list[tuple[str, int, int]]  # kind, start, end
    clauses: list[tuple[int, int]]
    readings: list[dict[str, Any]]  # the likeliest, each with its kind, label, clauses and score, and if it was chosen


class Usage(TypedDict):
    calls: int
    input_tokens: int
    output_tokens: int
    estimated: NotRequired[bool]
    cost: NotRequired[Decimal]


class Trace(TypedDict, total=False):
    """A dictionary, because a bot's advisors add keys of their own to it through `occasion.details`."""

    plan: PlanOutline  # the main one
    plans: list[PlanOutline]  # if there were several, each in the order that it ran
    reading: ReadingTrace
    topic: str | None  # that was acted on, if the bot has topics on
    offered: list[str]  # the topics that were shown as buttons instead
    steps: list[str]  # the places in flows that ran
    actions: list[ActionRecord]
    woken: list[dict[str, Any]]  # what let a task go on, as a bot's test would write it: `approve` or `event`
    rechecks: list[ActionRecord]  # reads that were made again before a write
    sends: list[SendRecord]
    failed_replies: list[dict[str, str]]
    stages: list[dict[str, Any]]  # of the handler chain, with their timings
    spans: list[dict[str, Any]]  # calls to models and their tools
    usage: Usage
    reply: dict[str, str | None]  # the tool and the delivery id, if the shop sent this turn
    declined: str  # the phrase that was said in place of an answer
    error: str
