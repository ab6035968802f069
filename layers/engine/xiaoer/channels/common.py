"""What the channels that speak HTTP share."""

import hmac
import re
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Annotated, Any
from urllib.parse import parse_qs, unquote

from pydantic import AfterValidator, Field
from urllib3.util import parse_url

from xiaoer.base import clock, exact_json, http
from xiaoer.base.refusals import (
    BadSignature,
)
from xiaoer.replies.channel import ReplyResult

Secret = Annotated[str, Field(min_length=1)]
TIMEOUT = 6  # a send may make four calls, and must end before its claim does
_MAX_FILE_BYTES = 10 * 1024 * 1024
_RETRYABLE_STATUSES = (408, 409, 425, 429)


def _web_address(text: str) -> str:
    if not re.fullmatch(r"https?://\S+", text.strip(), re.IGNORECASE):
        raise ValueError("expected an address that starts with https:// or http://")
    return text.strip()


Url = Annotated[str, AfterValidator(_web_address)]


def post(url: str, document: object, headers: Mapping[str, str] | None = None) -> tuple[http.Response, dict[str, Any]]:
    """Raises NoAnswer. The answer's JSON is empty if a proxy sent a page in its place."""
    sent = {"Content-Type": "application/json; charset=utf-8", **(headers or {})}
    response = http.request("POST", url, headers=sent, body=exact_json.dumps(document).encode(), timeout=TIMEOUT)
    with suppress(ValueError):
        if isinstance(answer := response.json(), dict):
            return response, answer
    return response, {}


def download(url: str, headers: Mapping[str, str] | None = None) -> http.Response:
    """Raises NoAnswer, also for a file that is too large to keep."""
    return http.request("GET", url, headers=headers, timeout=TIMEOUT, max_bytes=_MAX_FILE_BYTES)


def file_at(url: str, headers: Mapping[str, str] | None = None) -> bytes | None:
    response = download(url, headers)
    return response.body if response.ok else None


def too_late(response: http.Response, code: object) -> ReplyResult:
    return ReplyResult(False, reason=refusal(response, code).reason, too_late=True)


def refusal(response: http.Response, code: object = None, *, retryable: bool = False, wait: Any = None) -> ReplyResult:
    """It names the platform's code and never its message, which can quote the customer."""
    unreadable = response.ok and code is None
    return ReplyResult.failed(
        f"HTTP {response.status}" + ("" if code is None else f", error {str(code)[:60]}"),
        retryable=retryable or unreadable or response.status >= 500 or response.status in _RETRYABLE_STATUSES,
        retry_after=_seconds(wait) or _seconds(response.headers.get("Retry-After")),
    )


def _seconds(wait: Any) -> float | None:
    with suppress(TypeError, ValueError):
        return float(wait) if float(wait) > 0 else None
    with suppress(TypeError, ValueError):
        return max(parsedate_to_datetime(str(wait)).timestamp() - clock.wall(), 0)
    return None


def size_in_json(text: str) -> int:
    return len(exact_json.dumps(text).encode())


def is_under(url: str, allowed: str) -> bool:
    """The same scheme, host and port, and the same path or one below it. It parses as the HTTP client does."""
    try:
        given, prefix = parse_url(url), parse_url(allowed)
    except ValueError:
        return False
    path, base = given.path or "/", (prefix.path or "").rstrip("/")
    climbs = any(part.startswith("..") for part in unquote(path).replace("\\", "/").split("/"))
    same_site = (given.scheme, given.auth, given.host, given.port) == (
        prefix.scheme,
        prefix.auth,
        prefix.host,
        prefix.port,
    )
    # A query can be the recipient, as a group robot's key is.
    asked, fixed = (parse_qs(address.query or "", keep_blank_values=True) for address in (given, prefix))
    same_query = all(asked.get(name) == values for name, values in fixed.items())
    return same_site and same_query and not climbs and (path == base or path.startswith(f"{base}/"))


def unsigned(what: str = "The signature") -> BadSignature:
    return BadSignature(f"{what} was refused.")


def require_equal(presented: object, expected: str, what: str = "The signature") -> None:
    if not isinstance(presented, str) or not hmac.compare_digest(presented.encode(errors="replace"), expected.encode()):
        raise unsigned(what)


def require_recent(timestamp: str, within: float, per_second: int = 1) -> None:
    is_number = timestamp.isascii() and timestamp.isdecimal() and len(timestamp) <= 16
    if not is_number or abs(clock.wall() - int(timestamp) / per_second) > within:
        raise unsigned("The signature's time")
