from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from xiaoer.base.refusals import (
    Forbidden,
    Invalid,
)
from xiaoer.bootstrap import bot, conversations, staff_desk
from xiaoer.desk.listing import Status
from xiaoer.dialogue.messages import MAX_TEXT, AttachmentIds, BotMessage, Id, MessageInput
from xiaoer.dialogue.state import HandledBy
from xiaoer.dialogue.turns import Turn
from xiaoer.replies.channel import Words
from xiaoer.web.auth import Anyone, Caller, Shop, ShopOrStaff
from xiaoer.web.conversation_views import ConversationId, ConversationView, Limit, ReadersLanguage
from xiaoer.web.expecting import Expecting, expecting
from xiaoer.web.responses import ExactResponse
from xiaoer.web.routes.attachments import AttachmentView

router = APIRouter(prefix="/v1/conversations", tags=["conversations"])
Cursor = Annotated[str, Query(pattern=r"^[0-9]{0,15}$")]
_PAGE_BYTES = 2_000_000  # a Lambda response holds 6 MB


class TurnView(BaseModel):
    message_id: str
    at: datetime
    author: Literal["bot", "staff"]
    name: str | None = Field(None, description="Of the member of staff who wrote it")
    input: MessageInput | None
    messages: list[BotMessage]
    attachments: list[AttachmentView] = Field([], description="The customer's, or those of a member of staff")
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
    status: Status | None = Field(None, description="Closing also hands it back to the bot")
    assignee: Id | None = Field(None, description="The id of a member of staff, or null for nobody")
    unread: Literal[0] | None = Field(None, description="Marks it as read")
    settled: Literal[True] | None = Field(None, description="Staff have checked the write that was in doubt")
    preferred_channel: Id | None = None
    email: str | None = Field(None, max_length=254, pattern=r"^[^@\s]+@[^@\s]+$", description="The customer's own")


class StaffMessage(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Words | None = Field(None, max_length=MAX_TEXT)
    attachments: AttachmentIds = []
    message_id: Id | None = None
    after: str | None = Field(None, pattern=r"^[0-9]{1,15}$", description="409 if a colleague wrote after this cursor")


@router.get("/{conversation_id:path}/turns", response_model=TurnPage)
def list_turns(conversation_id: ConversationId, caller: Anyone, limit: Limit = 100, after: Cursor = "") -> Response:
    """Oldest first. A turn that said "checking" and was then amended comes again, under the same `message_id`."""
    caller.require_own(conversation_id)
    # Read first: what ends the wait is then among the turns.
    more = expecting(caller, conversations().state(conversation_id) if caller.role == "customer" else None)
    found = conversations().turns(conversation_id, int(after or 0), limit, _PAGE_BYTES)
    if not found and not after and caller.role != "customer":
        staff_desk().look(conversation_id)
    turns = [_turn_view(conversation_id, stored.turn, caller) for stored in found if caller.may_read(stored.turn)]
    return ExactResponse({"turns": turns, "cursor": str(found[-1].sequence) if found else after or "0", **more})


@router.post("/{conversation_id:path}/messages", response_model=TurnView)
def reply_as_staff(conversation_id: ConversationId, body: StaffMessage, caller: ShopOrStaff) -> Response:
    """Takes the conversation over, if the bot still has it."""
    if not (body.text or body.attachments):
        raise Invalid.field("text", "Field required")
    after = int(body.after) if body.after else None
    turn = staff_desk().reply(
        conversation_id, body.text or "", body.message_id, attachments=body.attachments, after=after, by=caller.actor
    )
    return ExactResponse(_turn_view(conversation_id, turn, caller))


@router.get("/{conversation_id:path}", response_model=ConversationView)
def get_conversation(conversation_id: ConversationId, caller: ShopOrStaff, language: ReadersLanguage) -> Response:
    return ExactResponse(ConversationView.of(staff_desk().look(conversation_id), language))


@router.patch("/{conversation_id:path}", response_model=ConversationView)
def change_conversation(
    conversation_id: ConversationId, body: ConversationChange, caller: ShopOrStaff, language: ReadersLanguage
) -> Response:
    settings = body.model_dump(include={"preferred_channel", "email"}, exclude_unset=True)
    if settings and caller.role != "shop":
        raise Forbidden(f"{min(settings)}: only the API key may change it.")
    if body.preferred_channel and not bot().reply_settings.has_channel(body.preferred_channel):
        raise Invalid.field("preferred_channel", "the bot has no such channel")
    settings |= body.model_dump(include={"assignee"}, exclude_unset=True)
    state = staff_desk().change(
        conversation_id,
        body.handled_by,
        settings,
        status=body.status,
        read=body.unread == 0,
        settled=bool(body.settled),
        by=caller.actor,
    )
    return ExactResponse(ConversationView.of(state, language))


@router.delete("/{conversation_id:path}", status_code=204)
def erase_conversation(conversation_id: ConversationId, caller: Shop) -> Response:
    staff_desk().erase(conversation_id)
    return Response(status_code=204)


def _turn_view(conversation_id: str, turn: Turn, caller: Caller) -> dict[str, Any]:
    """A customer sees only what was said."""
    view = turn.model_dump(include={"message_id", "author", "messages"})
    view |= turn.model_dump(include={"name"}, exclude_none=True)
    view["input"] = turn.input.model_dump(exclude_none=True) if turn.input else None
    if sent := (turn.input and turn.input.attachments) or turn.attachments:
        view["attachments"] = [AttachmentView.of(conversation_id, each) for each in sent]
    view["at"] = datetime.fromtimestamp(turn.at, UTC)
    if caller.role != "customer":
        view |= turn.model_dump(include={"session_id", "track", "intent"})
    return {**view, "debug": turn.details} if caller.role == "shop" else view
