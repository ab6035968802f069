"""The table's smaller tenants: pinned flows, and each customer's own values."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from xiaoer.aws.table import Item, Table
from xiaoer.base import clock, exact_json
from xiaoer.base.ids import new_id

_UPDATE_TRIES = 20
_PROGRAMS_KEPT_FOR = 400 * 86400  # after their last use, which no task outlasts


@dataclass(eq=False, repr=False)
class PinnedPrograms:
    table: Table

    def save(self, version: str, document: str, format: int) -> None:
        item = {"pk": f"PROGRAM#{version}", "sk": "PROGRAM", "data": document, "format": format}
        self.table.write(self.table.put({**item, "expires": int(clock.now() + _PROGRAMS_KEPT_FOR)}))

    def load(self, version: str) -> str | None:
        item = self.table.get({"pk": f"PROGRAM#{version}", "sk": "PROGRAM"})
        return item["data"] if item else None


@dataclass(eq=False, repr=False)
class CustomerStore:
    table: Table
    customer_id: str
    keep_for: float | None = None  # a guest's values expire

    def get(self, name: str) -> Any:
        item = self.table.get({"pk": self._partition, "sk": name})
        return exact_json.loads(item["data"]) if item else None

    def update(self, name: str, change: Callable[[Any], Any]) -> Any:
        key = {"pk": self._partition, "sk": name}
        for _ in range(_UPDATE_TRIES):
            item, revision = self.table.get(key), new_id()
            value = change(exact_json.loads(item["data"]) if item else None)
            unchanged = "attribute_not_exists(pk) OR revision IN (:seen, :own) OR expires <= :now"
            values = {"seen": item["revision"] if item else "none", "own": revision, "now": clock.now()}
            changed = {**key, "data": exact_json.dumps(value), "revision": revision, "expires": self._expiry(item)}
            write = self.table.put(changed, unchanged, values)
            if self.table.write(write) is not None:
                return value
        raise TimeoutError(f"`{name}` kept changing")

    def erase(self) -> None:
        self.table.erase(self._partition)

    def _expiry(self, item: Item | None) -> int | None:
        """A lasting value stays so, as it may be that of a customer whose id is also the guest's conversation's."""
        is_lasting = self.keep_for is None or (item is not None and "expires" not in item)
        return None if is_lasting else int(clock.now() + (self.keep_for or 0))

    @property
    def _partition(self) -> str:
        return f"D#{self.customer_id}"
