"""What a conversation remembers between turns. Every part of it is bounded."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from xiaoer.base.formats import Droppable, Since
from xiaoer.dialogue import payloads
from xiaoer.dialogue.cases import AnyCase, Approval, Case, Parked, Request
from xiaoer.dialogue.messages import ObjectRef, Origin
from xiaoer.dialogue.plans import TurnPlan
from xiaoer.dialogue.tasks import Attempt, Consent, OpenWrite, Task, WriteInDoubt
from xiaoer.dialogue.turns import Turn

MAX_PAUSED_TASKS = 3
_IN_VIEW_OF_A_TYPE, _IN_VIEW = 3, 6
HandledBy = Literal["bot", "human"]


class Session(BaseModel):
    id: str
    started_at: float
    last_activity_at: float
    closed_at: float | None = None


class SystemQuestion(BaseModel):
    """A system flow that waits for its answer: a clarification or an offer."""

    name: str
    accept: str | None = None  # the payload that a typed yes stands for
    decline: str | None = None
    held: dict[str, str] = {}  # for each flow or intent offered, the customer's words that it carries on with


class Option(BaseModel):
    """A button or card that is on the customer's screen, so that "the second one" can pick it."""

    title: str
    payload: str | None = None
    object: ObjectRef | None = None
    details: Annotated[str, Droppable()] = ""  # a card's content, so that "the blue one" can pick it


class Exchange(BaseModel):
    user: str = ""
    bot: str = ""
    intent: Annotated[str | None, Droppable()] = None  # so that "and the other one?" can ask the same again


class Handoff(BaseModel):
    reason: str
    summary: str
    since: float
    until: float | None = None  # when the bot returns by itself; never, for a write that staff must settle


class DialogueState(BaseModel):
    sender_id: str
    language: str | None = None
    origin: Origin | None = None
    authenticated_id: str | None = None
    identified_id: str | None = None
    identified_email: str | None = None  # the `email` of the result that identified them
    email: str | None = None  # given by the shop
    identify_failures: int = 0
    earlier_ids: list[str] = []  # whom its closed sessions were for, so that erasing finds their stores
    handled_by: HandledBy = "bot"
    handoff: Handoff | None = None
    preferred_channel: str | None = None
    session: Session | None = None
    active_task: Task | None = None
    paused_tasks: list[Task] = []
    active_system_flow: SystemQuestion | None = None
    focused_object: ObjectRef | None = None
    options: list[Option] = []
    earlier_cards: list[Option] = []  # the session's latest, once `options` has none
    in_view: Annotated[list[Option], Droppable()] = []  # the objects that have had the focus, the latest last
    afterwards: Annotated[list[TurnPlan], Droppable()] = []  # what the message that began a write also asked for
    photos: Annotated[list[str], Droppable()] = []  # the session's latest attachments, until a slot takes them
    failures: int = 0
    recent: list[Exchange] = []
    lapsed_flow: str | None = None  # what the last session was in the middle of
    attempt: Attempt | None = None
    write_in_doubt: Annotated[WriteInDoubt | None, Droppable()] = None
    cases: Annotated[list[AnyCase], Since(2)] = []  # oldest first
    assignee: Annotated[str | None, Droppable()] = None  # a member of staff, by id
    invites_rating: bool = Field(False, exclude=True)  # the commit says so, once something has been finished
    pending_turn: Turn | None = Field(None, exclude=True)
    closed_sessions: list[Session] = Field([], exclude=True)  # the next commit stores them as items of their own

    @property
    def customer_id(self) -> str | None:
        return self.identified_id or self.authenticated_id

    @property
    def customer_email(self) -> str | None:
        """The one address that a reply may go to without being in a channel's allow-list."""
        as_id = self.customer_id if "@" in (self.customer_id or "") else None
        return self.identified_email or self.email or as_id

    @property
    def customers(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (*self.earlier_ids, self.authenticated_id, self.identified_id))))

    @property
    def own_request(self) -> Request | None:
        """That of the customer who wrote last."""
        return next((case for case in self.cases if isinstance(case, Request) and self.is_present(case)), None)

    @property
    def request(self) -> Request | None:
        """The one that staff are answering."""
        return self.own_request or next((case for case in self.cases if isinstance(case, Request)), None)

    @property
    def approvals(self) -> list[Approval]:
        return [case for case in self.cases if isinstance(case, Approval)]

    def holds(self, task: Task) -> bool:
        """Whether an attempt or a case has it, so that it is neither active nor paused."""
        holders = [self.attempt, *(case for case in self.cases if isinstance(case, Parked))]
        return any(holder and holder.task.id == task.id for holder in holders)

    def is_present(self, holder: Attempt | Case) -> bool:
        """Whether the customer who began it is the one who has the conversation now."""
        return holder.is_of(self.authenticated_id, self.identified_id)

    def reader_of(self, holder: Attempt | Case) -> str | None:
        """Who may read a turn about it. A guest who is absent must sign in, as any other guest could read it too."""
        return self.authenticated_id if self.is_present(holder) else holder.authenticated_id or holder.customer_id

    def is_for_another(self, turn: Turn) -> bool:
        """The bot can owe an answer to a customer who had this conversation's id before the present one."""
        return turn.author == "bot" and turn.authenticated_id != self.authenticated_id

    @property
    def must_be_kept(self) -> bool:
        """Someone can come back to it, or something in it is unfinished. Otherwise it expires with its history."""
        is_known = self.authenticated_id or self.origin or self.email or self.preferred_channel
        return bool(is_known or self.open_write or self.handled_by == "human" or self.cases)

    @property
    def open_write(self) -> OpenWrite | None:
        return self.attempt or self.write_in_doubt

    @property
    def open_task(self) -> Task | None:
        """The task whose question a plain answer would be for."""
        return self.active_task or (self.paused_tasks[-1] if self.paused_tasks else None)

    @property
    def cards(self) -> list[Option]:
        """The last that the bot showed, which the customer may still name."""
        return [option for option in self.options if option.object] or self.earlier_cards

    def note_focus(self) -> None:
        focus = self.focused_object
        if focus is None:
            return
        known = next((each for each in (*self.cards, *self.in_view) if each.object == focus), None)
        alike = [each for each in self.in_view if each.object and each.object.type == focus.type]
        dropped = [each for each in alike if each.object != focus][: 1 - _IN_VIEW_OF_A_TYPE]
        kept = [each for each in self.in_view if each.object != focus and each not in dropped]
        self.in_view = [*kept, known or Option(title="", object=focus)][-_IN_VIEW:]

    def latest(self, object_type: str | None) -> ObjectRef | None:
        """The focus, or the object of this type that had it last. Clearing the focus means "none of them"."""
        if self.focused_object is None:
            return None
        seen = (self.focused_object, *(each.object for each in reversed(self.in_view)))
        return next((each for each in seen if each and each.type == object_type), None)

    def offer(self, options: list[Option]) -> None:
        self.earlier_cards = [] if any(option.object for option in options) else self.cards
        self.options = options

    @property
    def consent_on_screen(self) -> Consent | None:
        """The consent that the bot's last words asked for. Only this one can be given by a typed yes."""
        consent = self.active_task.consent if self.active_task else None
        button = payloads.consent(consent.id, granted=True) if consent else None
        return consent if any(option.payload == button for option in self.options) else None

    def pause_task(self) -> None:
        if self.active_task:
            self.active_task.consent = None
            self.shelve(self.active_task)
            self.active_task = None

    def shelve(self, task: Task) -> None:
        """The last is the next to run, and a queued task goes behind those that were queued before it."""
        ahead = [paused for paused in self.paused_tasks if task.queued and paused.queued]
        behind = [paused for paused in self.paused_tasks if paused not in ahead]
        self.paused_tasks = [*behind, task, *ahead][-MAX_PAUSED_TASKS:]
