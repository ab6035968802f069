"""Named staff and their keys. A key holds its owner's id, so one read finds them, and only its hash is stored."""

import hashlib
import hmac
import re
import secrets
from typing import Literal

from pydantic import BaseModel

from xiaoer.base.formats import Since

StaffRole = Literal["agent", "supervisor"]
_KEY = re.compile(r"xs_([0-9a-f]{12})_[0-9a-f]{48}")


@Since(2)
class Member(BaseModel):
    id: str
    name: str
    role: StaffRole
    key_hash: str

    def has_key(self, key: str) -> bool:
        return hmac.compare_digest(self.key_hash, _hashed(key))


def new_member(name: str, role: StaffRole) -> tuple[Member, str]:
    """With the key, which nothing keeps."""
    member_id = secrets.token_hex(6)
    key = f"xs_{member_id}_{secrets.token_hex(24)}"
    return Member(id=member_id, name=name, role=role, key_hash=_hashed(key)), key


def owner_of(key: str) -> str | None:
    """The id that a key claims, if it has the form of a staff key."""
    match = _KEY.fullmatch(key)
    return match[1] if match else None


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()  # the key is random, so a slow hash would add nothing
