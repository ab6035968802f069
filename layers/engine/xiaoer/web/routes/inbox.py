"""What staff find conversations by, and what only they see: notes, the record, saved replies."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from xiaoer.base.refusals import Conflict, Invalid
from xiaoer.bootstrap import conversations, inbox, saved_replies, staff_desk
from xiaoer.desk.listing import IN_DOUBT, OPEN, assigned_to
from xiaoer.desk.records import Act, Actor, Record, SavedReply
from xiaoer.dialogue.messages import MAX_TEXT
from xiaoer.replies.channel import Words
from xiaoer.web.auth import ShopOrStaff
from xiaoer.web.conversation_views import ConversationId, ConversationView, Limit, ReadersLanguage, RowView
from xiaoer.web.responses import ExactResponse

router = APIRouter(prefix="/v1", tags=["desk"])
SavedId = Annotated[str, Path(pattern=r"^[\w-]{1,64}$")]
_PAGE = 100
_RECORDS = 300
_MAX_SAVED = 200


class ConversationPage(BaseModel):
    conversations: list[ConversationView | RowView]
    cursor: str = Field(description="Pass it as `after` for the next page")


class Note(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Words = Field(max_length=MAX_TEXT)


class RecordView(BaseModel):
    at: datetime
    by: Actor
    act: Act
    text: str

    @classmethod
    def of(cls, record: Record) -> "RecordView":
        return cls(at=datetime.fromtimestamp(record.at, UTC), by=record.by, act=record.act, text=record.text)


class NewSavedReply(Note):
    title: Words = Field(max_length=64)


class SavedReplyView(SavedReply):
    id: str


@router.get("/conversations", response_model=ConversationPage)
def list_conversations(
    caller: ShopOrStaff,
    language: ReadersLanguage,
    status: Literal["open"] | None = None,
    assignee: Annotated[str | None, Query(max_length=64, description="An id, or `me`. Only open requests")] = None,
    in_doubt: bool = False,
    q: Annotated[str, Query(max_length=256)] = "",
    handled_by: Literal["human"] | None = None,
    limit: Limit = 50,
    after: Annotated[str, Query(pattern=r"^[0-9]{0,17}$")] = "",
) -> Response:
    """The most recent, or those of one filter. Those who wait are listed longest wait first."""
    limit = min(limit, _PAGE)
    if sum(map(bool, (status or assignee, in_doubt, q.strip(), handled_by))) > 1:
        raise Invalid.field("query", "give only one of status (with or without assignee), in_doubt, q and handled_by")
    if handled_by:
        return _with_staff(after, limit, language)
    if assignee:
        rows, cursor = inbox().queue(assigned_to(caller.staff_id or "" if assignee == "me" else assignee), after, limit)
    elif status or in_doubt:
        rows, cursor = inbox().queue(OPEN if status else IN_DOUBT, after, limit)
    else:
        rows, cursor = inbox().search(q, after, limit) if q.strip() else inbox().recent(after, limit)
    return ExactResponse({"conversations": [RowView.of(*entry) for entry in rows.items()], "cursor": cursor})


def _with_staff(after: str, limit: int, language: str | None) -> Response:
    waiting = conversations().waiting_for_staff(int(after or 0) / 1000, limit)
    states = (conversations().state(conversation_id) for conversation_id, _ in waiting)
    views = [ConversationView.of(state, language) for state in states if state and state.handled_by == "human"]
    return ExactResponse({"conversations": views, "cursor": str(round(waiting[-1][1] * 1000)) if waiting else after})


@router.post("/conversations/{conversation_id:path}/notes")
def add_note(conversation_id: ConversationId, body: Note, caller: ShopOrStaff) -> RecordView:
    """It is no part of the transcript, so neither the customer nor a model sees it."""
    return RecordView.of(staff_desk().note(conversation_id, body.text, caller.actor))


@router.get("/records/{conversation_id:path}")
def list_records(conversation_id: ConversationId, caller: ShopOrStaff) -> dict[Literal["records"], list[RecordView]]:
    """The latest 300 notes and acts of staff, oldest first."""
    return {"records": [RecordView.of(record) for record in conversations().records(conversation_id, _RECORDS)]}


@router.get("/saved-replies")
def list_saved_replies(caller: ShopOrStaff) -> dict[Literal["replies"], list[SavedReplyView]]:
    saved = [SavedReplyView(id=reply_id, **dict(reply)) for reply_id, reply in saved_replies().by_id().items()]
    return {"replies": sorted(saved, key=lambda reply: reply.title.casefold())}


@router.put("/saved-replies/{reply_id}")
def save_reply(reply_id: SavedId, body: NewSavedReply, caller: ShopOrStaff) -> SavedReplyView:
    if len({*saved_replies().by_id(), reply_id}) > _MAX_SAVED:
        raise Conflict(f"There are already {_MAX_SAVED} saved replies. Delete one first.")
    saved_replies().save(reply_id, SavedReply(**dict(body)))
    return SavedReplyView(id=reply_id, **dict(body))


@router.delete("/saved-replies/{reply_id}", status_code=204)
def delete_saved_reply(reply_id: SavedId, caller: ShopOrStaff) -> Response:
    saved_replies().remove(reply_id)
    return Response(status_code=204)
