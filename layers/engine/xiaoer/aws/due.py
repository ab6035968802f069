"""The index of what is due. It is sparse and sharded, and holds keys alone."""

from collections.abc import Iterator
from dataclasses import dataclass

from xiaoer.aws.outbox import Outbox
from xiaoer.aws.table import Table

Due = tuple[str, str | None]  # a conversation; with a channel, if what is due is a reply


@dataclass(eq=False, repr=False)
class DueIndex:
    table: Table

    def in_shard(self, shard: int, now: float, page: int) -> Iterator[Due]:
        """Newest first, so that a retry which has just come due never waits behind a backlog."""
        condition, values = "due_shard = :shard AND due_at <= :now", {"shard": shard, "now": now}
        for key in self.table.query(condition, values, IndexName="due", ScanIndexForward=False, Limit=page):
            yield key["pk"].removeprefix("C#"), Outbox.channel_of(key["sk"])
