from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from xiaoer.base.refusals import (
    Forbidden,
    Invalid,
)
from xiaoer.bootstrap import bot, conversations, staff_desk
from xiaoer.dialogue.messages import MAX_TEXT, BotMessage, Id, MessageInput, ObjectRef
from xiaoer.dialogue.state import DialogueState, HandledBy
from xiaoer.dialogue.tasks import Task
from xiaoer.dialogue.turns import Turn
from xiaoer.replies.channel import Words
from xiaoer.web.auth import Anyone, Caller, Shop, ShopOrStaff
from xiaoer.web.expecting import Expecting, expecting
from xiaoer.web.responses import ExactResponse

router = APIRouter(prefix="/v1/conversations", tags=["conversations"])
ConversationId = Annotated[str, Path(min_length=1, max_length=256)]
Limit = Annotated[int, Query(ge=1, le=1000)]
Cursor = Annotated[str, Query(pattern=r"^[0-9]{0,15}$")]
_PAGE_BYTES = 2_000_000  # a Lambda response holds 6 MB


class TaskView(BaseModel):
    flow: str
    slots: dict[str, Any]
    step: str | None

    @classmethod
    def of(cls, task: Task) -> "TaskView":
        steps = [f"{frame.flow}:{frame.block}.{frame.index}" for frame in task.stack]
        return cls(flow=task.flow, slots=task.values, step=steps[-1] if steps else None)


class ConversationView(BaseModel):
    id: str
    sender_id: str
    session_id: str | None
    customer_id: str | None
    language: str | None
    active_task: TaskView | None
    paused_tasks: list[TaskView]
    checking: TaskView | None = Field(description="The task whose write has no known outcome yet")
    focused_object: ObjectRef | None
    handled_by: HandledBy
    preferred_channel: str | None
    summary: str | None = Field(description="For staff, while they handle it")
    waiting_since: datetime | None

    @classmethod
    def of(cls, state: DialogueState) -> "ConversationView":
        return cls(
            id=state.sender_id,
            sender_id=state.sender_id,
            session_id=state.session.id if state.session else None,
            customer_id=state.customer_id,
            language=state.language,
            active_task=TaskView.of(state.active_task) if state.active_task else None,
            paused_tasks=[TaskView.of(task) for task in state.paused_tasks],
            checking=TaskView.of(state.attempt.task) if state.attempt else None,
            focused_object=state.focused_object,
            handled_by=state.handled_by,
            preferred_channel=state.preferred_channel,
            summary=state.handoff.summary if state.handoff else None,
            waiting_since=datetime.fromtimestamp(state.handoff.since, UTC) if state.handoff else None,
        )


class ConversationPage(BaseModel):
    conversations: list[ConversationView]
    cursor: str


class TurnView(BaseModel):
    message_id: str
    at: datetime
    author: Literal["bot", "staff"]
    input: MessageInput | None
    messages: list[BotMessage]
    session_id: str | None = None
    track: str | None = None
    intent: str | None = None
    debug: dict[str, Any] | None = None


class TurnPage(BaseModel):
    turns: list[TurnView]
    cursor: str = Field(description="Pass it as `after` for the next page, or to poll")
    expecting: Expecting = Field(None, description="For a customer's token: whether a message may come unasked")


class ConversationChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    handled_by: HandledBy | None = None
    preferred_channel: Id | None = None
    email: str | None = Field(None, max_length=254, pattern=r"^[^@\s]+@[^@\s]+$", description="The customer's own")


class StaffMessage(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Words = Field(max_length=MAX_TEXT)
    message_id: Id | None = None


@router.get("", response_model=ConversationPage)
def list_waiting(handled_by: Literal["human"], caller: ShopOrStaff, limit: Limit = 50, after: Cursor = "") -> Response:
    """Who is with staff, longest wait first."""
    waiting = conversations().waiting_for_staff(int(after or 0) / 1000, min(limit, 100))
    states = (conversations().state(conversation_id) for conversation_id, _ in waiting)
    views = [ConversationView.of(state) for state in states if state and state.handled_by == handled_by]
    return ExactResponse({"conversations": views, "cursor": str(round(waiting[-1][1] * 1000)) if waiting else after})


@router.get("/{conversation_id:path}/turns", response_model=TurnPage)
def list_turns(conversation_id: ConversationId, caller: Anyone, limit: Limit = 100, after: Cursor = "") -> Response:
    """Oldest first. A turn that said "checking" and was then amended comes again, under the same `message_id`."""
    caller.require_own(conversation_id)
    # Read first: what ends the wait is then among the turns.
    more = expecting(caller, conversations().state(conversation_id) if caller.role == "customer" else None)
    found = conversations().turns(conversation_id, int(after or 0), limit, _PAGE_BYTES)
    if not found and not after and caller.role != "customer":
        staff_desk().look(conversation_id)
    turns = [_turn_view(stored.turn, caller) for stored in found if caller.may_read(stored.turn)]
    return ExactResponse({"turns": turns, "cursor": str(found[-1].sequence) if found else after or "0", **more})


@router.post("/{conversation_id:path}/messages", response_model=TurnView)
def reply_as_staff(conversation_id: ConversationId, body: StaffMessage, caller: ShopOrStaff) -> Response:
    """Takes the conversation over, if the bot still has it."""
    return ExactResponse(_turn_view(staff_desk().reply(conversation_id, body.text, body.message_id), caller))


@router.get("/{conversation_id:path}", response_model=ConversationView)
def get_conversation(conversation_id: ConversationId, caller: ShopOrStaff) -> Response:
    return ExactResponse(ConversationView.of(staff_desk().look(conversation_id)))


@router.patch("/{conversation_id:path}", response_model=ConversationView)
def change_conversation(conversation_id: ConversationId, body: ConversationChange, caller: ShopOrStaff) -> Response:
    settings = body.model_dump(include={"preferred_channel", "email"}, exclude_unset=True)
    if settings and caller.role != "shop":
        raise Forbidden(f"{min(settings)}: only the API key may change it.")
    if body.preferred_channel and not bot().reply_settings.has_channel(body.preferred_channel):
        raise Invalid.field("preferred_channel", "the bot has no such channel")
    return ExactResponse(ConversationView.of(staff_desk().change(conversation_id, body.handled_by, settings)))


@router.delete("/{conversation_id:path}", status_code=204)
def erase_conversation(conversation_id: ConversationId, caller: Shop) -> Response:
    staff_desk().erase(conversation_id)
    return Response(status_code=204)


def _turn_view(turn: Turn, caller: Caller) -> dict[str, Any]:
    """A customer sees only what was said."""
    view = turn.model_dump(include={"message_id", "author", "messages"})
    view["input"] = turn.input.model_dump(exclude_none=True) if turn.input else None
    view["at"] = datetime.fromtimestamp(turn.at, UTC)
    if caller.role != "customer":
        view |= turn.model_dump(include={"session_id", "track", "intent"})
    return {**view, "debug": turn.details} if caller.role == "shop" else view
