from datetime import UTC, datetime

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict

from xiaoer.base.ids import new_id
from xiaoer.base.refusals import (
    Invalid,
    Unauthenticated,
)
from xiaoer.bootstrap import bot
from xiaoer.dialogue.messages import Id
from xiaoer.web.auth import Shop, Stranger
from xiaoer.web.callers import GUEST_PREFIX, issue_token
from xiaoer.web.incoming import refuse_channel_prefix

router = APIRouter(tags=["tokens"])


class TokenRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    sender_id: Id | None = None
    customer_id: Id | None = None
    guest: bool = False


class Token(BaseModel):
    token: str
    expires_at: datetime
    sender_id: str

    @classmethod
    def issue(cls, sender_id: str, customer_id: str | None) -> "Token":
        token, expires_at = issue_token(sender_id, customer_id)
        return cls(token=token, expires_at=datetime.fromtimestamp(expires_at, UTC), sender_id=sender_id)


@router.post("/v1/tokens")
def create_token(body: TokenRequest, caller: Shop) -> Token:
    """A token for one conversation. Its customer is `customer_id`, by default the sender; a guest has none."""
    if body.guest and body.customer_id:
        raise Invalid.field("customer_id", "a guest has none")
    if not (body.sender_id or body.guest):
        raise Invalid.field("sender_id", "Field required")
    sender_id = body.sender_id or f"{GUEST_PREFIX}{new_id()}"
    refuse_channel_prefix(sender_id)
    return Token.issue(sender_id, None if body.guest else body.customer_id or sender_id)


@router.post("/v1/guests")
def create_guest(caller: Stranger) -> Token:
    """
    A token for a new, anonymous conversation. It takes no key, so the bot must allow it with `web.guests`.
    Sent with a guest's token that is still good, or expired in the last 30 days, it renews that one.
    """
    if not bot().setting("web")["guests"]:
        raise Unauthenticated("This bot takes no guests. Set `web.guests: true`, or use /v1/tokens.")
    returning = caller.sender_id if caller and caller.customer_id is None else None
    return Token.issue(returning or f"{GUEST_PREFIX}{new_id()}", None)
