"""Who is calling: the shop (its API key), staff (a staff key), or one customer (a short-lived token)."""

import hashlib
import hmac
from dataclasses import dataclass
from typing import Literal

from xiaoer.base import clock
from xiaoer.base.refusals import (
    Forbidden,
    Unauthenticated,
)
from xiaoer.bootstrap import roster, secret
from xiaoer.desk.records import Actor
from xiaoer.dialogue.turns import Turn

TOKEN_SECONDS = 3600
GUEST_PREFIX = "guest-"
_GUEST_RETURNS_WITHIN = 30 * 86400
Role = Literal["shop", "supervisor", "staff", "customer"]
_KEYS: dict[Role, str] = {"shop": "XIAOER_API_KEY", "staff": "XIAOER_STAFF_KEY"}


@dataclass(frozen=True)
class Caller:
    role: Role
    sender_id: str | None = None
    customer_id: str | None = None
    staff_id: str | None = None  # the shared staff key has neither this nor a name
    name: str | None = None

    @property
    def actor(self) -> Actor:
        return Actor(role=self.role, id=self.staff_id, name=self.name)

    def require_role(self, *roles: Role) -> None:
        if self.role not in roles:
            raise Forbidden("This key or token does not open this route.")

    def require_own(self, conversation_id: str) -> None:
        if self.role == "customer" and conversation_id != self.sender_id:
            raise Forbidden("This token is for another conversation.")

    def may_read(self, turn: Turn) -> bool:
        return self.role != "customer" or turn.is_open_to(self.customer_id)


def issue_token(sender_id: str, customer_id: str | None) -> tuple[str, int]:
    import jwt

    expires_at = int(clock.now()) + TOKEN_SECONDS
    claims = {"sub": sender_id, "customer": customer_id, "exp": expires_at}
    return jwt.encode(claims, _signing_key(), "HS256"), expires_at


def caller_of(presented: str, *, renewing: bool = False) -> Caller:
    """A guest has no other way to show who they were, so their token can be renewed long after it has expired."""
    signing_key = _signing_key()
    for role, name in _KEYS.items():
        key = secret(name)
        if key and hmac.compare_digest(key.encode(), presented.encode()):
            return Caller(role)
    if member := roster().holder_of(presented):
        return Caller("supervisor" if member.role == "supervisor" else "staff", staff_id=member.id, name=member.name)
    import jwt

    try:
        claims = jwt.decode(presented, signing_key, ["HS256"], {"verify_exp": False, "require": ["exp", "sub"]})
    except jwt.InvalidTokenError:
        raise Unauthenticated("Send the API key or a token as `Authorization: Bearer …`.") from None
    is_guest = claims["sub"].startswith(GUEST_PREFIX) and claims.get("customer") is None
    if claims["exp"] + (_GUEST_RETURNS_WITHIN if renewing and is_guest else 0) <= clock.now():
        raise Unauthenticated("The token has expired.")
    return Caller("customer", claims["sub"], claims.get("customer"))


def _signing_key() -> bytes:
    """Derived from the API key, so changing that key revokes every token."""
    api_key = secret(_KEYS["shop"])
    if not api_key:
        raise Unauthenticated("No API key is configured, so nothing opens.")
    return hmac.digest(api_key.encode(), b"customer tokens", hashlib.sha256)
