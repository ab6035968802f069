"""A running flow, the consent that it holds, and a write whose outcome is not yet known."""

from typing import Annotated, Any

from pydantic import BaseModel

from xiaoer.base.formats import Droppable, Since
from xiaoer.dialogue.customers import is_same_customer


class Frame(BaseModel):
    """A place in a flow: a block of steps, such as `steps.2.then`, and an index into it."""

    flow: str
    block: str = "steps"
    index: int = 0
    round: int | None = None  # set in the body of an `each`


class Visit(BaseModel):
    """What one step took from outside the flow, so that a recheck can run it the same way."""

    at: str
    language: str
    names: dict[str, Any] = {}  # the built-in names that it read
    kept: list[Any] = []  # its answer, or the outcome of a call that is not to be made again
    labels: list[str] = []  # of the choices that were picked
    shown: str | None = None  # a digest of its question, or of its call's arguments
    was_unanswered: bool = False


class Change(BaseModel):
    """One entry of a task's trail: enough to undo an assignment, or to know that something was said."""

    name: str | None = None
    previous: list[Any] = []  # empty if the name had no value
    said: str | None = None
    visit: Annotated[Visit | None, Droppable()] = None
    start: Annotated[list[Frame], Droppable()] = []  # a recheck begins here: the task's start, or just after a write


class Mark(BaseModel):
    """Where a slot was collected, so that a correction can go back there."""

    stack: list[Frame]
    trail_length: int


class Consent(BaseModel):
    id: str
    message_id: str  # the turn that asked
    arguments: dict[str, Any] = {}
    asked_at: float | None = None  # set when the question is committed
    question: Annotated[str | None, Droppable()] = None  # a digest of its words
    language: Annotated[str | None, Droppable()] = None
    asked_in: Annotated[list[str], Droppable()] = []  # the latest turns that asked
    prompted_by: Annotated[tuple[str, float] | None, Droppable()] = None  # a digest of the words before it, and when
    is_unprompted: Annotated[bool, Droppable()] = False  # no message brought it up, so no HTTP response carried it
    is_buried: Annotated[bool, Droppable()] = False  # news of another task has been said since


class Task(BaseModel):
    id: str
    flow: str
    version: str
    stack: list[Frame]
    slots: dict[str, Any] = {}
    early: dict[str, Any] = {}  # given before their question: no step sees one until its `collect` has checked it
    variables: dict[str, Any] = {}
    asking: str | None = None
    picked: list[Any] = []  # pressed so far, for a `many` question
    consent: Consent | None = None
    opening: str = ""  # the words that started it, which may name a choice that is offered later
    marks: dict[str, Mark] = {}
    trail: list[Change] = []
    locked: list[str] = []  # slots that a write has used
    rechecks: Annotated[int, Droppable()] = 0  # since its last write
    queued: Annotated[bool, Droppable()] = False  # asked for behind another, so it starts by itself in its turn
    offered: Annotated[bool, Droppable()] = False  # the bot has offered to go on with it, and does so only once

    @property
    def values(self) -> dict[str, Any]:
        return {**self.early, **self.slots}


class OpenWrite(BaseModel):
    """While there is one, its customer can start no other, in any conversation."""

    key: str
    sections: Annotated[dict[str, str], Droppable()] = {}  # each with the key of the attempt before this one


class WriteInDoubt(OpenWrite):
    """The backend could not say whether it went through, so staff must."""

    action: str
    arguments: dict[str, Any] = {}
    since: float


class Attempt(OpenWrite):
    """It lives outside the session, and holds its task until the outcome is known."""

    request: dict[str, Any]
    request_format: Annotated[int, Since(2)] = 1
    links: Annotated[dict[str, str], Since(2)] = {}  # to its attachments, signed once so that every try is the same
    task: Task
    message_id: str
    authenticated_id: str | None = None
    customer_id: str | None = None
    customer_email: str | None = None
    opened_at: float
    next_try_at: float
    tries: int = 0

    def is_of(self, authenticated_id: str | None, identified_id: str | None) -> bool:
        """A shop may hand one conversation id to a second customer, who must not hear of it."""
        return is_same_customer(self.authenticated_id, self.customer_id, authenticated_id, identified_id)
