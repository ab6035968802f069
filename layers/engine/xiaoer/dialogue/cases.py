"""What outlives a session. A case is kept in the state, so it moves only under the lease, and `due_at` wakes it."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from xiaoer.dialogue.customers import is_same_customer
from xiaoer.dialogue.messages import ObjectRef, Origin
from xiaoer.dialogue.tasks import Task


class Case(BaseModel):
    """It is the business of the customer who began it, whoever uses the conversation's id later."""

    id: str
    kind: str
    opened_at: float
    due_at: float | None = None  # when the keeper of its kind is woken
    language: str
    authenticated_id: str | None = None
    customer_id: str | None = None
    customer_email: str | None = None

    def is_of(self, authenticated_id: str | None, identified_id: str | None) -> bool:
        return is_same_customer(self.authenticated_id, self.customer_id, authenticated_id, identified_id)


class Matter(BaseModel):
    """A flow or an intent, by its name, with what the customer gave it or what the bot said of it."""

    name: str
    detail: str = ""


class Brief(BaseModel):
    """What staff need to know, in no language yet."""

    reason: str
    wants: list[Matter] = []
    done: list[Matter] = []
    objects: list[ObjectRef] = []
    words: list[str] = []


class Request(Case):
    """A request for a person. It is open until staff close it, whoever answers meanwhile."""

    kind: Literal["person"]
    brief: Brief
    unread: int = 0  # messages of the customer's that no member of staff has looked at
    heard_at: float  # when the customer last wrote
    remind_at: float | None = None  # set while the customer waits for staff
    reminders: int = 0
    awaits_answer: bool = False  # staff spoke last, so the customer's next words are for them
    asked_for_contact: bool = False
    email: str | None = None  # these two were typed by the customer, so they prove nothing about who that is
    phone: str | None = None
    unmailed: list[str] = []  # replies that the customer may not have seen
    mail_at: float | None = None

    def arm(self) -> None:
        self.due_at = min(filter(None, (self.remind_at, self.mail_at)), default=None)


class Parked(Case):
    """A task that waits for something other than its customer. What it waited for is stored before it goes on."""

    task: Task
    origin: Origin | None = None
    expires_at: float
    tries: int = 0  # at going on, which an open write or a shop that is down can put off


class Approval(Parked):
    kind: Literal["approval"]
    action: str
    arguments: dict[str, Any] = {}
    ask: str | dict[str, str]  # what staff read
    about: str = ""  # the order or other object, by which its customer knows it
    approved: bool | None = None


class Waiting(Parked):
    kind: Literal["wait"]
    event: str | None = None
    received: list[Any] = []  # the event's data, once it has come


AnyCase = Annotated[Request | Approval | Waiting, Field(discriminator="kind")]
