"""Reply tools, and how their sends stand. The file's name loads it before the catch-all routes of conversations.py."""

from datetime import UTC, datetime
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Path, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from xiaoer.aws.outbox import Reply, Status
from xiaoer.base import exact_json
from xiaoer.base.text import clip
from xiaoer.bootstrap import channels, inbox, sending
from xiaoer.dialogue.messages import BotMessage, Send
from xiaoer.replies.rendering import as_text
from xiaoer.web.auth import Shop, ShopOrStaff
from xiaoer.web.responses import ExactResponse

router = APIRouter(prefix="/v1", tags=["replies"])
ConversationId = Annotated[str, Path(min_length=1, max_length=256)]
_PREVIEW_BYTES = 600


class ToolCall(BaseModel):
    model_config = ConfigDict(extra="forbid")

    conversation_id: str = Field(min_length=1, max_length=256, pattern=r"^[^\x00-\x1f\x7f]+$")
    parameters: dict[str, Any] = {}


class ToolResult(BaseModel):
    success: bool
    message_id: str = Field(description="Of the turn that it made")
    reply_id: str | None = Field(description="Of the send that was queued, if the tool's channel is not in-app")
    messages: list[BotMessage] = Field(description="What it added to the transcript")


class ReplyView(BaseModel):
    id: str
    message_id: str | None = Field(description="Of the turn that sent it")
    at: datetime
    channel: str
    tool: str | None
    source: str
    text: str = Field(description="Its start")
    status: Status
    tries: int
    next_try_at: datetime | None
    reason: str | None = Field(description="Why the last try failed")
    platform_message_id: str | None

    @classmethod
    def of(cls, reply: Reply) -> "ReplyView":
        send, waits = reply.send, reply.status == "pending" and reply.not_before
        return cls(
            id=reply.id,
            message_id=reply.turn_id,
            at=datetime.fromtimestamp(int(reply.position.partition("-")[0]) / 1000, UTC),
            channel=send.channel,
            tool=send.tool,
            source=send.source,
            text=clip(_text_of(send), _PREVIEW_BYTES),
            status=reply.status,
            tries=reply.tries,
            next_try_at=datetime.fromtimestamp(reply.not_before, UTC) if waits else None,
            reason=reply.reason or None,
            platform_message_id=reply.platform_message_id,
        )


class ReplyPage(BaseModel):
    replies: list[ReplyView]
    cursor: str | None = Field(description="Pass it as `before` for older ones; null if there are none")


class UndeliveredReply(ReplyView):
    conversation_id: str


class UndeliveredPage(BaseModel):
    replies: list[UndeliveredReply]
    cursor: str = Field(description="Pass it as `after` for older ones")


def _text_of(send: Send) -> str:
    if send.message:
        return as_text(send.message, ())
    text = send.parameters.get(channels().kind(send.channel).text_parameter) if send.channel in channels() else None
    return text if isinstance(text, str) else exact_json.dumps(send.parameters)


async def _raw_body(request: Request) -> bytes:
    return await request.body()


@router.post("/replies/{tool}", response_model=ToolResult, status_code=202)
def call_tool(
    tool: str,
    body: ToolCall,
    caller: Shop,
    raw: Annotated[bytes, Depends(_raw_body)],
    idempotency_key: Annotated[str | None, Header(min_length=1, max_length=256)] = None,
) -> Response:
    """An `Idempotency-Key` is remembered for 8 days, within its conversation."""
    parameters = exact_json.loads(raw).get("parameters", {})  # FastAPI has read 19.90 as 19.9
    turn = sending().call(body.conversation_id, tool, parameters, idempotency_key)
    reply_id = turn.trace["reply"]["id"]
    result = ToolResult(success=True, message_id=turn.message_id, reply_id=reply_id, messages=turn.messages)
    return ExactResponse(result, 202)


@router.get("/undelivered", response_model=UndeliveredPage)
def list_undelivered(
    caller: ShopOrStaff,
    limit: Annotated[int, Query(ge=1, le=100)] = 50,
    after: Annotated[str, Query(pattern=r"^[0-9]{0,17}$")] = "",
) -> Response:
    """The failed replies of every conversation, newest first."""
    failed, cursor = inbox().undelivered(after, limit)
    views = [{**dict(ReplyView.of(reply)), "conversation_id": reply.conversation_id} for reply in failed]
    return ExactResponse({"replies": views, "cursor": cursor})


@router.get("/conversations/{conversation_id:path}/replies", response_model=ReplyPage)
def list_replies(
    conversation_id: ConversationId,
    caller: ShopOrStaff,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    before: Annotated[str, Query(pattern=r"^([0-9]{15}-[0-9]{2})?$")] = "",
) -> Response:
    """The latest replies that leave the stack, oldest first."""
    found = sending().latest(conversation_id, limit + 1, before)
    page = found[:limit][::-1]
    cursor = page[0].position if len(found) > limit else None
    return ExactResponse({"replies": [ReplyView.of(reply) for reply in page], "cursor": cursor})


@router.post(
    "/conversations/{conversation_id:path}/replies/{reply_id}/retry", response_model=ReplyView, status_code=202
)
def retry_reply(
    conversation_id: ConversationId, reply_id: Annotated[str, Path(max_length=64)], caller: ShopOrStaff
) -> Response:
    """Puts a failed reply at the end of its line, under the same delivery id."""
    return ExactResponse(ReplyView.of(sending().send_again(conversation_id, reply_id, caller.actor)), 202)
