import hashlib
import secrets

from xiaoer.base import exact_json


def new_id() -> str:
    return secrets.token_hex(12)


def digest(value: object, length: int = 16) -> str:
    """A stable name for plain data."""
    return hashlib.sha256(exact_json.dumps(value, sort_keys=True).encode()).hexdigest()[:length]
