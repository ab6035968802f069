"""What the plain and the streamed message routes share: from a request to a message, and from a turn to a result."""

from typing import Any

from pydantic import BaseModel

from xiaoer.base import clock
from xiaoer.base.ids import new_id
from xiaoer.base.refusals import (
    Forbidden,
    Invalid,
)
from xiaoer.bootstrap import attachments, bot, channels
from xiaoer.dialogue.messages import BotMessage, MessageBody, UserMessage
from xiaoer.service.turns import Answer
from xiaoer.web.callers import Caller


class MessageResult(BaseModel):
    sender_id: str
    message_id: str
    messages: list[BotMessage]
    debug: dict[str, Any] | None = None


def refuse_channel_prefix(sender_id: str) -> None:
    if channel := channels().owning(sender_id):
        raise Invalid.field("sender_id", f"ids that start with `{channel}:` belong to that channel")


def message_from(body: MessageBody, caller: Caller, *, debug: bool) -> UserMessage:
    received_at = clock.now()
    caller.require_own(body.sender_id)
    refuse_channel_prefix(body.sender_id)
    if debug and caller.role != "shop":
        raise Forbidden("debug: only the API key may ask for it.")
    if body.agent and body.agent not in bot().definition.config.agent_names:
        raise Invalid.field("agent", "the bot has no such agent")
    if body.attachments:
        attachments().accept(body.sender_id, body.attachments)
    return UserMessage(
        **{**dict(body), "message_id": body.message_id or new_id()},
        received_at=received_at,
        customer_id=body.sender_id if caller.role == "shop" else caller.customer_id,
    )


def result_of(answer: Answer, *, debug: bool) -> dict[str, Any]:
    turn, task = answer.turn, answer.state.active_task
    result: dict[str, Any] = {
        "sender_id": answer.state.sender_id,
        "message_id": turn.message_id,
        "messages": turn.messages,
    }
    if debug:
        about = {"track": turn.track, "intent": turn.intent, "session_id": turn.session_id}
        result["debug"] = {**about, "slots": task.values if task else {}, **turn.details}
    return result
