"""What a reader proposes: one thing that some clauses may be."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from xiaoer.dialogue.plans import TurnPlan

Kind = Literal[
    "consent",  # a yes or a no to the bot's question
    "control",  # go on, say that again, a person, wait
    "withdrawal",  # never mind
    "answer",  # values for the open task, new or corrected
    "text",  # the answer to a free-text question
    "objection",  # something in the task is wrong, with no new value
    "restated",  # the open task is asked for again
    "request",  # a flow or an intent
    "refusal",  # a flow or an intent is turned down
    "question",  # something else answers it, such as the shop's files
    "unanswerable",  # it asks for something that nothing serves
    "small_talk",
    "context",  # it tells something, which the clauses around it may use
    "filler",  # "please", "hi"
]
CERTAIN = 1.0  # only grammar scores this, so that nothing learnt need be loaded to compete with it
ABOUT_THE_TASK: frozenset[Kind] = frozenset({"answer", "text", "objection", "restated"})
ONLY_ACCOMPANY: frozenset[Kind] = frozenset({"context", "filler"})


@dataclass(frozen=True, eq=False)
class Reading:
    kind: Kind
    clauses: tuple[int, ...]
    score: float  # from 0 to 1
    label: str = ""  # the flow, intent, slot or control word
    plan: TurnPlan | None = None  # if it needs nothing from the other clauses
    values: Mapping[str, str] = field(default_factory=dict)
    confidence: float = 1.0  # the classifier's, on the scale of the bot's thresholds
    topic: str | None = None  # of the built-in library, if the bot has it on
    is_sure_enough: bool = True  # for what it would cost to be wrong. If not, it can only be offered
    margin: float = 0.0  # another request for the same words that scores within this much makes both doubtful
    stands_alone: bool = True  # it asks for its thing in so many words, so it may be one of several
