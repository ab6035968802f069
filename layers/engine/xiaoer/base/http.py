"""One outgoing HTTP request: never retried, never redirected, bounded in time and size."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import urllib3

from xiaoer.base import clock, exact_json

_pool = urllib3.PoolManager(retries=False, maxsize=10)
_IDLE_SECONDS = 4  # Lambda drops the connections of a frozen function, and tells neither end
_last_used = 0.0


class NoAnswer(Exception):
    """The other side may or may not have acted. The message never holds the URL, which can hold a key."""


class NotSent(NoAnswer):
    """The request never left, so the other side did not act."""


class Dropped(NoAnswer):
    """The connection broke, as one that was kept too long does."""


_UNREADABLE = (NoAnswer, urllib3.exceptions.HTTPError, OSError)


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    def json(self) -> Any:
        """Raises ValueError for anything but JSON. An empty body is None."""
        try:
            return exact_json.loads(self.body) if self.body.strip() else None
        except RecursionError as error:
            raise ValueError("the body is nested too deeply") from error


def request(
    method: str,
    url: str,
    *,
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    timeout: float,
    max_bytes: int = 1_000_000,
    status_suffices: bool = False,
    new_connection: bool = False,
) -> Response:
    """With `status_suffices`, a body that cannot be read is taken as empty."""
    deadline = time.monotonic() + timeout
    pool = urllib3.PoolManager(retries=False) if new_connection else _live_pool()
    try:
        response = pool.request(
            method,
            url,
            body=body,
            headers=dict(headers or {}),
            timeout=urllib3.Timeout(total=timeout),
            redirect=False,
            preload_content=False,
        )
        with suppress(*(_UNREADABLE if status_suffices else ())):
            return Response(response.status, response.headers, _read(response, deadline, max_bytes))
        return Response(response.status, response.headers, b"")
    except (urllib3.exceptions.ConnectTimeoutError, ValueError) as error:
        raise NotSent(type(error).__name__) from None
    except (urllib3.exceptions.HTTPError, OSError) as error:
        is_dropped = isinstance(error, urllib3.exceptions.ProtocolError | urllib3.exceptions.SSLError)
        raise (Dropped if is_dropped else NoAnswer)(type(error).__name__) from None


def _live_pool() -> urllib3.PoolManager:
    global _last_used
    if clock.wall() - _last_used > _IDLE_SECONDS:
        _pool.clear()
    _last_used = clock.wall()
    return _pool


def _read(response: urllib3.BaseHTTPResponse, deadline: float, max_bytes: int) -> bytes:
    # urllib3's timeout is for each read, so a body that drips would outlast it.
    body = bytearray()
    while chunk := response.read1(65536, decode_content=True):
        body += chunk
        if len(body) > max_bytes or time.monotonic() > deadline:
            response.close()
            raise NoAnswer(f"the body is over {max_bytes} bytes" if len(body) > max_bytes else "ReadTimeoutError")
    response.release_conn()
    return bytes(body)
