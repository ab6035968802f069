from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from xiaoer.aws.leases import LEASE_SECONDS, Lease, LeaseLost
from xiaoer.aws.table import conversation_key
from xiaoer.base import clock

Listener = Callable[[str, Mapping[str, Any]], None]
_KEPT_FOR_COMMIT = 2
_CHECK_EVERY = 0.5  # seconds: the longest that a stream goes on after a takeover


@dataclass(frozen=True)
class Pace:
    wait: float  # for the lease
    total: float  # for the wait and the turn together


AT_ONCE = Pace(wait=15, total=25)  # API Gateway gives up at 29 s
STREAMED = Pace(wait=15, total=120)
QUEUED = Pace(wait=125, total=150)  # it can outwait a streamed turn


@dataclass
class LeaseProgress:
    lease: Lease
    deadline: float
    listener: Listener | None = None
    _last_event: str = ""
    _checked_at: float = 0

    def seconds_left(self) -> float:
        left = self.deadline - clock.wall()
        if self.lease.seconds_left < min(left, LEASE_SECONDS * 0.8):
            self.lease.renew()
        return min(left, self.lease.seconds_left) - _KEPT_FOR_COMMIT

    def emit(self, event: str, data: Mapping[str, Any]) -> None:
        """Raises LeaseLost after a takeover: before a tool runs, before the first word, and soon after any other."""
        if event != self._last_event or event == "tool_call" or clock.wall() >= self._checked_at + _CHECK_EVERY:
            self._check_lease()
        self._last_event = event
        if self.listener:
            self.listener(event, data)

    def _check_lease(self) -> None:
        stored = self.lease.table.get(conversation_key(self.lease.conversation_id)) or {}
        if stored.get("lease") != self.lease.item["lease"]:
            raise LeaseLost
        self._checked_at = clock.wall()
