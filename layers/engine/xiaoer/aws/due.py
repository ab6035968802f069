"""The index of what is due. It is sparse and sharded, and holds keys alone."""

from collections.abc import Iterator
from dataclasses import dataclass

from xiaoer.aws.outbox import Outbox
from xiaoer.aws.table import DUE_SHARDS, Item, Table
from xiaoer.base.ids import digest

SHARDS = 2 * DUE_SHARDS
Due = tuple[str, str | None]  # a conversation; with a channel, if what is due is a reply


def due_to_close(conversation_id: str, at: float) -> Item:
    """
    For a session that only waits to be closed, which is nearly all that the index is written for. Release 1 sweeps only
    the first `DUE_SHARDS`, so all else stays in those, and a rollback strands no write and no reply.
    """
    return {"due_shard": int(digest(conversation_id, 4), 16) % SHARDS, "due_at": at}


@dataclass(eq=False, repr=False)
class DueIndex:
    table: Table

    def in_shard(self, shard: int, now: float, page: int) -> Iterator[Due]:
        """Newest first, so that a retry which has just come due never waits behind a backlog."""
        condition, values = "due_shard = :shard AND due_at <= :now", {"shard": shard, "now": now}
        for key in self.table.query(condition, values, IndexName="due", ScanIndexForward=False, Limit=page):
            yield key["pk"].removeprefix("C#"), Outbox.channel_of(key["sk"])
