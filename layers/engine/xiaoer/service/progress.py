from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from xiaoer.aws.leases import LEASE_SECONDS, Lease
from xiaoer.base import clock

Listener = Callable[[str, Mapping[str, Any]], None]
_KEPT_FOR_COMMIT = 2


@dataclass(frozen=True)
class Pace:
    wait: float  # for the lease
    total: float  # for the wait and the turn together


AT_ONCE = Pace(wait=15, total=25)  # API Gateway gives up at 29 s
STREAMED = Pace(wait=15, total=120)
QUEUED = Pace(wait=125, total=150)  # it can outwait a streamed turn


@dataclass(frozen=True)
class LeaseProgress:
    lease: Lease
    deadline: float
    listener: Listener | None = None

    def seconds_left(self) -> float:
        left = self.deadline - clock.wall()
        if self.lease.seconds_left < min(left, LEASE_SECONDS * 0.8):
            self.lease.renew()
        return min(left, self.lease.seconds_left) - _KEPT_FOR_COMMIT

    def emit(self, event: str, data: Mapping[str, Any]) -> None:
        if self.listener:
            self.listener(event, data)
