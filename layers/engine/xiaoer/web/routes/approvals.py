"""What lets a waiting task go on: a supervisor's decision, or an event from the shop."""

from base64 import urlsafe_b64decode
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Path, Query, Request
from pydantic import BaseModel, ConfigDict, Field, StrictBool

from xiaoer.base import exact_json
from xiaoer.base.config import Name
from xiaoer.base.refusals import Invalid, NotFound
from xiaoer.bootstrap import inbox, wakes
from xiaoer.desk.listing import APPROVALS
from xiaoer.web.auth import Shop, ShopOrStaff, ShopOrSupervisor
from xiaoer.web.conversation_views import ApprovalView, ConversationId, Limit, ReadersLanguage

router = APIRouter(prefix="/v1", tags=["approvals and events"])
_PAGE = 100
_EVENT_BYTES = 8000  # it is kept in the conversation's state


class ApprovalPage(BaseModel):
    approvals: list[ApprovalView]
    cursor: str = Field(description="Pass it as `after` for the next page")


class Decision(BaseModel):
    model_config = ConfigDict(extra="forbid")

    approved: StrictBool


class Event(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name
    data: Any = {}


class Woken(BaseModel):
    woken: int = Field(description="How many tasks were waiting for it")


@router.get("/approvals")
def list_approvals(
    caller: ShopOrStaff,
    language: ReadersLanguage,
    limit: Limit = 50,
    after: Annotated[str, Query(pattern=r"^[0-9]{0,17}$")] = "",
) -> ApprovalPage:
    """Longest wait first. `limit` counts conversations."""
    rows, cursor = inbox().queue(APPROVALS, after, min(limit, _PAGE))
    views = [ApprovalView.of(name, case, language) for name, row in rows.items() for case in row.approvals]
    return ApprovalPage(approvals=views, cursor=cursor)


@router.post("/approvals/{approval_id}")
def decide(approval_id: Annotated[str, Path(max_length=720)], body: Decision, caller: ShopOrSupervisor) -> Decision:
    """The first decision stands: the same one again gets 200, and the other 409."""
    case_id, _, packed = approval_id.partition("-")
    try:
        conversation_id = urlsafe_b64decode(f"{packed}==").decode()
    except ValueError:
        raise NotFound("There is no such approval.") from None
    wakes().decide(conversation_id, case_id, body.approved, caller.actor)
    return body


async def _raw_body(request: Request) -> bytes:
    return await request.body()


@router.post("/conversations/{conversation_id:path}/events")
def send_event(
    conversation_id: ConversationId,
    body: Event,
    caller: Shop,
    raw: Annotated[bytes, Depends(_raw_body)],
    idempotency_key: Annotated[str | None, Header(min_length=1, max_length=256)] = None,
) -> Woken:
    """An event that nothing waits for is not kept. An `Idempotency-Key` is remembered for 8 days."""
    data = exact_json.loads(raw).get("data", {})  # FastAPI has read 19.90 as 19.9
    if len(exact_json.dumps(data).encode()) > _EVENT_BYTES:
        raise Invalid.field("data", f"is over {_EVENT_BYTES} bytes")
    return Woken(woken=wakes().tell(conversation_id, body.name, data, idempotency_key))
