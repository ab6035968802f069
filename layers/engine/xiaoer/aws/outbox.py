"""Replies that leave the stack. Those of one conversation and channel form a line, and only its head is sent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from botocore.exceptions import ClientError
from pydantic import BaseModel

from xiaoer.aws.table import Item, Table, check_format, condition_failed, conversation_key, due
from xiaoer.base import clock, exact_json
from xiaoer.base.ids import new_id
from xiaoer.dialogue.messages import Send

CLAIM_SECONDS = 30
_STRANDED_AFTER = 30  # the sweep takes a reply this old to have lost its notification


class Reply(BaseModel):
    id: str  # the delivery id, the same on every try
    conversation_id: str
    send: Send
    session_id: str | None = None
    customer_id: str | None = None
    in_reply_to: str | None = None
    status: Literal["pending", "sent", "failed"] = "pending"
    tries: int = 0
    not_before: float = 0
    reason: str = ""
    platform_message_id: str | None = None


@dataclass(frozen=True)
class Queued:
    reply: Reply
    item: Item


@dataclass(frozen=True)
class Outbox:
    table: Table
    keep_for: float

    @staticmethod
    def items_for(replies: Sequence[Reply], sequence: int) -> Iterator[Item]:
        for index, reply in enumerate(replies):
            key = conversation_key(reply.conversation_id, f"OUT#{reply.send.channel}#{sequence:015d}-{index:02d}")
            yield {
                **key,
                "data": exact_json.compact(reply),
                **due(reply.conversation_id, clock.now() + _STRANDED_AFTER),
            }

    @staticmethod
    def channel_of(sort_key: str) -> str | None:
        return sort_key.split("#")[1] if sort_key.startswith("OUT#") else None

    def head(self, conversation_id: str, channel: str) -> Queued | None:
        line = conversation_key(conversation_id, f"OUT#{channel}#")
        item = next(self.table.query("pk = :pk AND begins_with(sk, :sk)", line, Limit=1), None)
        return Queued(Reply.model_validate(exact_json.loads(check_format(item)["data"])), item) if item else None

    def claim(self, queued: Queued) -> Queued | None:
        """None while another worker is sending it, or if one has tried it since it was read."""
        changes = {"claim": new_id(), "claim_until": clock.wall() + CLAIM_SECONDS}
        free = "attribute_not_exists(claim) OR claim_until < :now OR claim = :new_claim"
        values = {"now": clock.wall(), "seen": queued.item["data"]}
        write = self.table.update(_key(queued), changes, f"#data = :seen AND ({free})", values)
        write["Update"]["ExpressionAttributeNames"]["#data"] = "data"
        return None if self.table.write(write) is None else Queued(queued.reply, {**queued.item, **changes})

    def postpone(self, claimed: Queued) -> None:
        reply = claimed.reply
        changes = {"data": exact_json.compact(reply), "claim": None, "claim_until": None, "due_at": reply.not_before}
        self.table.write(self.table.update(_key(claimed), changes, "claim = :claim", {"claim": claimed.item["claim"]}))

    def finish(self, claimed: Queued) -> None:
        """Takes it out of the line, sent or failed."""
        record = {
            **conversation_key(claimed.reply.conversation_id, f"SENT#{claimed.item['sk'].rpartition('#')[2]}"),
            "data": exact_json.compact(claimed.reply),
            "expires": int(clock.now() + self.keep_for),
        }
        leave = self.table.delete(_key(claimed), "claim = :claim", {"claim": claimed.item["claim"]})
        try:
            self.table.transact([leave, self.table.put(record)])
        except ClientError as error:
            if not condition_failed(error):  # else it was erased, or this is a repeat of a call that went through
                raise


def _key(queued: Queued) -> Item:
    return {"pk": queued.item["pk"], "sk": queued.item["sk"]}
