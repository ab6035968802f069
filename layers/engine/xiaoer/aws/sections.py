"""
One write at a time for a customer, across their conversations.

An item `WRITES#<name>` names the customer's latest attempt. It is read before the recheck, and the commit that stores
the next attempt requires that it has not changed. Nothing is locked, so a worker that dies blocks nobody. Whether an
attempt is still open is asked of its conversation, which is the one place that knows.
"""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass

from xiaoer.aws.items import loaded
from xiaoer.aws.table import Item, Table, conversation_key
from xiaoer.base import clock
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.tasks import OpenWrite

_LONGEST_WAIT = 10
_KEPT_FOR_THE_WRITE = 8
_KEPT_AFTERWARDS = 86400  # far longer than a turn, which must notice that a write came and went


@dataclass(eq=False, repr=False)
class Sections:
    table: Table

    def look(self, names: Sequence[str], conversation_id: str, seconds_left: float) -> dict[str, str] | None:
        """Waits for an attempt that is being sent, and not for one whose outcome is unknown."""
        deadline = clock.wall() + min(_LONGEST_WAIT, seconds_left - _KEPT_FOR_THE_WRITE)
        while True:
            items = {name: self.table.get(_key(name)) or {} for name in names}
            others = [item for item in items.values() if item.get("conversation") not in (None, conversation_id)]
            holder = next(filter(None, map(self._holder_of, others)), None)
            if holder is None:
                return {name: item.get("attempt", "none") for name, item in items.items()}
            if holder.get("lease_until", 0) < clock.wall() or clock.wall() >= deadline:
                return None
            time.sleep(random.uniform(0.03, 0.1))

    def moves(self, conversation_id: str, before: OpenWrite | None, after: OpenWrite | None) -> list[Item]:
        """What a commit must write beside the state, when a conversation's open write changes."""
        if before and after and before.key == after.key:
            return []
        moves = {name: self.table.put(_left(name, before)) for name in before.sections} if before else {}
        for name, latest in after.sections.items() if after else ():
            assert after is not None
            item = {**_key(name), "attempt": after.key, "conversation": conversation_id}
            unchanged = "attribute_not_exists(pk) OR attempt = :latest OR expires <= :now"
            moves[name] = self.table.put(item, unchanged, {"latest": latest, "now": clock.now()})
        return list(moves.values())

    def forget(self, write: OpenWrite) -> None:
        """Its conversation has been erased."""
        for name in write.sections:
            self.table.write(self.table.put(_left(name, write), "attempt = :own", {"own": write.key}))

    def _holder_of(self, section: Item) -> Item | None:
        item = self.table.get(conversation_key(section["conversation"])) or {}
        write = loaded(DialogueState, item, sender_id=section["conversation"]).open_write
        # Any open write, since the one that was named may have given way to its task's next.
        return item if write and section["pk"] in (_key(name)["pk"] for name in write.sections) else None


def _key(name: str) -> Item:
    return {"pk": f"WRITES#{name}", "sk": "WRITES"}


def _left(name: str, write: OpenWrite) -> Item:
    return {**_key(name), "attempt": write.key, "expires": int(clock.now() + _KEPT_AFTERWARDS)}
