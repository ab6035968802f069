"""Keeps all workers together within a platform's rate. An item `RATE#<name>` holds the times of its latest sends."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from xiaoer.aws.table import Table
from xiaoer.base import clock
from xiaoer.base.ids import new_id
from xiaoer.replies.channel import Rate

_TRIES = 5
_CONTENDED_WAIT = 0.2


@dataclass(eq=False, repr=False)
class Pacing:
    table: Table

    def take(self, name: str, rate: Rate) -> float:
        """Takes a place for one send and returns 0, or returns how long it is until there is one."""

        def place(free_at: list[float]) -> list[float] | float:
            if len(free_at) >= rate.sends:
                return free_at[-rate.sends] - clock.now()
            return [*free_at, clock.now() + rate.per]

        return self._change(name, place)

    def give_back(self, name: str) -> None:
        """Frees the place that was taken last."""
        self._change(name, lambda free_at: free_at[:-1])

    def hold(self, name: str, rate: Rate, seconds: float) -> None:
        """The platform has asked for a wait, which binds every conversation that shares the rate."""

        def held(free_at: list[float]) -> list[float]:
            places = [*[0.0] * rate.sends, *free_at][-rate.sends :]
            return [max(at, clock.now() + seconds) for at in places]  # a short wait frees no place early

        self._change(name, held)

    def _change(self, name: str, change: Callable[[list[float]], list[float] | float]) -> float:
        key = {"pk": f"RATE#{name}", "sk": "RATE"}
        for _ in range(_TRIES):
            item = next(self.table.query("pk = :pk", {"pk": key["pk"]}, expired_too=True), {})
            changed = change(sorted(at for at in json.loads(item.get("data", "[]")) if at > clock.now()))
            if not isinstance(changed, list):
                return max(changed, 0.001)
            revision = new_id()
            stored = {
                **key,
                "data": json.dumps(changed),
                "revision": revision,
                "expires": int(max(changed, default=clock.now())) + 1,
            }
            values = {"seen": item.get("revision", "none"), "own": revision}
            write = self.table.put(stored, "attribute_not_exists(pk) OR revision IN (:seen, :own)", values)
            if self.table.write(write) is not None:
                return 0
        return _CONTENDED_WAIT
