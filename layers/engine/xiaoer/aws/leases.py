"""One worker at a time holds a conversation. Every write that it makes is conditional on its token."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass

from botocore.exceptions import BotoCoreError, ClientError

from xiaoer.aws.items import upgrade
from xiaoer.aws.table import Item, Table, condition_failed, conversation_key
from xiaoer.base import clock
from xiaoer.base.formats import FORMAT
from xiaoer.base.ids import new_id
from xiaoer.base.logs import log_failure
from xiaoer.base.refusals import NotFound, Unavailable

LEASE_SECONDS = 30
_COMMIT_TRIES = 5


class Busy(Unavailable):
    def __init__(self) -> None:
        super().__init__("The conversation is busy. Send the same request again.", retry_after=2)


class LeaseLost(Busy):
    """Staff took over, or another worker has the lease, or another conversation's write came first."""


class NoSuchConversation(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no such conversation.")


@dataclass
class Lease:
    table: Table
    conversation_id: str
    item: Item  # the state item, as this worker last saw or wrote it

    @property
    def is_held(self) -> bool:
        return "lease" in self.item

    @property
    def seconds_left(self) -> float:
        return float(self.item["lease_until"]) - clock.wall()

    def renew(self) -> None:
        if not self._change({"lease_until": clock.wall() + LEASE_SECONDS}):
            raise LeaseLost

    def release(self) -> None:
        """Never raises: a lease that cannot be released runs out."""
        try:
            if self.is_held and "data" in self.item:
                self._change({"lease": None, "lease_until": None})
            elif self.is_held:  # taking the lease created the item, and nothing came of it
                self.delete(condition=" AND attribute_not_exists(commit_id)")
        except (BotoCoreError, ClientError) as error:
            log_failure("lease was not released", error)

    def delete(self, condition: str = "") -> bool:
        write = self.table.delete(self._key, f"lease = :lease{condition}", {"lease": self.item.pop("lease")})
        return self.table.write(write) is not None

    def commit(
        self, changes: Item, puts: list[Item], deletes: list[Item], *, keep: bool = False, beside: Sequence[Item] = ()
    ) -> None:
        """All of it or none, exactly once. The first of `puts`, if any, must be an item that no one else rewrites."""
        commit_id = new_id()[:12]
        lease = {"lease_until": clock.wall() + LEASE_SECONDS} if keep else {"lease": None, "lease_until": None}
        changes = {**changes, **lease, "commit_id": commit_id}
        # Naming the commit before keeps a delayed copy of this one from landing while the lease is still held.
        condition = "lease = :lease AND (attribute_not_exists(commit_id) OR commit_id = :before)"
        values = {"lease": self.item["lease"], "before": self.item.get("commit_id", "none")}
        writes = [self.table.update(self._key, changes, condition, values), *map(self.table.delete, deletes)]
        writes += [self.table.put({**item, "commit_id": commit_id} if item is puts[0] else item) for item in puts]
        witness = {"pk": puts[0]["pk"], "sk": puts[0]["sk"]} if puts else self._key
        self._transact_once([*writes, *beside], witness, commit_id)
        self._saw(changes)

    def _transact_once(self, writes: list[Item], witness: Item, commit_id: str) -> None:
        for tries in range(1, _COMMIT_TRIES + 1):
            try:
                self.table.transact(writes)
                return
            except (BotoCoreError, ClientError) as error:
                if (self.table.get(witness) or {}).get("commit_id") == commit_id:  # only the response was lost
                    return
                if condition_failed(error):
                    raise LeaseLost from error
                if tries == _COMMIT_TRIES:
                    raise
                time.sleep(random.uniform(0.01, 0.04) * tries)

    @property
    def _key(self) -> Item:
        return conversation_key(self.conversation_id)

    def _change(self, changes: Item) -> bool:
        written = self.table.write(
            self.table.update(self._key, changes, "lease = :lease", {"lease": self.item["lease"]})
        )
        self._saw(changes)
        return written is not None

    def _saw(self, changes: Item) -> None:
        self.item = {name: value for name, value in {**self.item, **changes}.items() if value is not None}


@dataclass(eq=False, repr=False)
class Leases:
    table: Table

    def acquire(self, conversation_id: str, *, wait: float, create: bool = False) -> Lease:
        token, deadline = new_id(), clock.wall() + wait
        # Its own token is accepted because boto3 repeats a call whose response was lost.
        free = "(attribute_not_exists(lease) OR lease_until < :now OR lease = :new_lease)"
        condition = free if create else f"attribute_exists(pk) AND {free}"
        while True:
            if lease := self._take(conversation_id, {"lease": token}, condition, {"now": clock.wall()}):
                return lease
            self._wait_until_free(conversation_id, deadline, create)

    def seize_for_staff(self, conversation_id: str) -> Lease:
        """One write hands the conversation over and revokes the lease, so a turn in flight cannot speak."""
        changes = {"lease": new_id(), "handled_by": "human", "waiting_since": clock.now()}
        for _ in range(_COMMIT_TRIES):
            if lease := self._take(conversation_id, changes, "attribute_exists(pk)", {}):
                return lease
            if self.table.get(conversation_key(conversation_id)) is None:
                raise NoSuchConversation
        raise Busy

    def _take(self, conversation_id: str, changes: Item, condition: str, values: Item) -> Lease | None:
        changes = {**changes, "lease_until": clock.wall() + LEASE_SECONDS}
        # An item of a newer format is left untouched, and the read that follows says why.
        readable = f"{condition} AND (attribute_not_exists(#format) OR #format < :too_new)"
        key = conversation_key(conversation_id)
        write = self.table.update(key, changes, readable, {**values, "too_new": FORMAT + 1})
        try:
            item = self.table.write(write, ReturnValues="ALL_NEW")
        except ClientError as error:
            if error.response["Error"]["Code"] == "TransactionConflictException":  # the holder is committing
                return None
            raise
        if item is None:
            return None
        return Lease(self.table, conversation_id, upgrade(item))

    def _wait_until_free(self, conversation_id: str, deadline: float, create: bool) -> None:
        """Waiters read, which costs a fraction of a failed write."""
        while True:
            item = self.table.get(conversation_key(conversation_id))
            if item is None and not create:
                raise NoSuchConversation
            if clock.wall() >= deadline:
                raise Busy
            if item and item.get("lease_until", 0) < clock.wall():
                return
            time.sleep(random.uniform(0.02, 0.09))
            if item is None:  # it is gone, or has expired, which hides its lease too
                return
