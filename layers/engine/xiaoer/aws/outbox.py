"""Replies that leave the stack. Those of one conversation and channel form a line, and only its head is sent."""

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Annotated, Literal

from botocore.exceptions import ClientError
from pydantic import BaseModel

from xiaoer.aws.clients import is_passing
from xiaoer.aws.items import loaded, stored
from xiaoer.aws.table import Item, Table, condition_failed, conversation_key, due, listed
from xiaoer.base import clock
from xiaoer.base.formats import Droppable, Since
from xiaoer.base.ids import new_id
from xiaoer.dialogue.messages import Send

CLAIM_SECONDS = 30
UNDELIVERED = "undelivered"  # the list of failed replies
_STRANDED_AFTER = 30  # the sweep takes a reply this old to have lost its notification
_MOVE_TRIES = 5
_STARTS_WITH = "pk = :pk AND begins_with(sk, :sk)"
Status = Literal["pending", "sent", "failed"]


class Reply(BaseModel):
    id: str  # the delivery id, the same on every try
    conversation_id: str
    send: Send
    position: str = ""  # among the conversation's replies; it starts with the time of its commit
    queued_at: float = 0  # when it last joined its line
    turn_id: str | None = None
    session_id: str | None = None
    customer_id: str | None = None
    in_reply_to: str | None = None
    language: str = "en"
    numbers: list[int] = []  # by which the engine knows the message's choices
    status: Status = "pending"
    tries: int = 0  # of the part that is being sent
    parts_sent: int = 0
    not_before: float = 0
    tried_at: Annotated[float, Droppable()] = 0  # when its latest try began
    reason: str = ""
    platform_message_id: str | None = None
    bounced: list[str] = []  # the platform's ids of tries that it took, and then did not deliver
    lost_parts: Annotated[list[int], Since(2)] = []  # among the first `parts_sent`, those that bounced
    late: Annotated[bool, Since(2)] = False  # it goes by the channel's way for late replies

    @property
    def next_part(self) -> int:
        return min(self.lost_parts, default=self.parts_sent)

    def note_part_sent(self, parts: int) -> None:
        """The last part is not counted in `parts_sent`, unless it must be told from an earlier one that bounced."""
        if self.lost_parts:
            self.lost_parts = sorted(self.lost_parts)[1:]
            is_whole = not self.lost_parts and self.parts_sent >= parts
        else:
            is_whole = self.parts_sent >= parts - 1
            self.parts_sent += not is_whole
        self.status, self.tries = ("sent", self.tries) if is_whole else ("pending", 0)

    def lose(self, part: int) -> bool:
        """False if that part is not among those that count as sent."""
        if part >= self.parts_sent:
            return False
        self.parts_sent += self.status == "sent"
        self.lost_parts = sorted({*self.lost_parts, part})
        return True

    def start_over(self, *, late: bool) -> None:
        """The two ways split a text differently, so a change of way begins at the first part."""
        if late != self.late:
            self.late, self.parts_sent, self.lost_parts, self.tries = late, 0, [], 0


@dataclass(frozen=True)
class Queued:
    reply: Reply
    item: Item


@dataclass(eq=False, repr=False)
class Outbox:
    table: Table
    keep_for: float

    @staticmethod
    def items_for(replies: Sequence[Reply], sequence: int) -> Iterator[Item]:
        for index, reply in enumerate(replies):
            reply.position = f"{sequence:015d}-{index:02d}"
            yield _joining(reply, reply.position)

    @staticmethod
    def channel_of(sort_key: str) -> str | None:
        return sort_key.split("#")[1] if sort_key.startswith("OUT#") else None

    def head(self, conversation_id: str, channel: str) -> Queued | None:
        item = next(self._items(conversation_id, f"OUT#{channel}#", Limit=1), None)
        return Queued(_reply_in(item), item) if item else None

    def claim(self, queued: Queued) -> Queued | None:
        """
        None while another worker is sending it, or if one has tried it since it was read.

        The try is counted now, so that one which kills its worker counts too.
        """
        reply = queued.reply.model_copy(update={"tries": queued.reply.tries + 1, "tried_at": clock.now()})
        until = clock.wall() + CLAIM_SECONDS
        changes = {**stored(reply), "claim": new_id(), "claim_until": until}
        free = "#data = :seen AND (attribute_not_exists(claim) OR claim_until < :now)"
        values = {"now": clock.wall(), "seen": queued.item["data"]}
        write = self.table.update(_key(queued), changes, f"claim = :new_claim OR ({free})", values)
        return None if self.table.write(write) is None else Queued(reply, {**queued.item, **changes})

    def release(self, claimed: Queued) -> None:
        """It stays at the head: for another try, or for its next part."""
        reply = claimed.reply
        changes = {
            **stored(reply),
            "claim": None,
            "claim_until": None,
            "due_at": max(reply.not_before, clock.now()),
        }
        self.table.write(self.table.update(_key(claimed), changes, "claim = :claim", {"claim": claimed.item["claim"]}))

    def finish(self, claimed: Queued) -> None:
        """Takes it out of the line, sent or failed."""
        reply = claimed.reply
        record = {
            **_record_key(reply),
            "reply_id": reply.id,
            **stored(reply),
            **_if_failed(reply),
            "expires": int(clock.now() + self.keep_for),
        }
        leave = self.table.delete(_key(claimed), "claim = :claim", {"claim": claimed.item["claim"]})
        self._move(leave, self.table.put(record))  # false if it was erased, or this repeats a call that went through

    def amend(self, finished: Reply) -> None:
        changes = {**stored(finished), **_if_failed(finished)}
        self.table.write(self.table.update(_record_key(finished), changes, "attribute_exists(pk)"))

    def latest(self, conversation_id: str, limit: int, before: str = "") -> list[Reply]:
        """Newest first. The lines are read first, so one that is sent meanwhile is found in the records."""
        found = {reply.position: reply for reply in map(_reply_in, self._items(conversation_id, "OUT#"))}
        bounds = {**conversation_key(conversation_id, "SENT#"), "last": f"SENT#{before or '~'}"}
        records = self.table.query(
            "pk = :pk AND sk BETWEEN :sk AND :last", bounds, ScanIndexForward=False, Limit=limit + 1
        )
        found |= {reply.position: reply for reply in map(_reply_in, islice(records, limit + 1))}
        return [found[position] for position in sorted(found, reverse=True) if position < (before or "~")][:limit]

    def find_queued(self, conversation_id: str, reply_id: str) -> Queued | None:
        waiting = (Queued(_reply_in(item), item) for item in self._items(conversation_id, "OUT#"))
        return next((queued for queued in waiting if queued.reply.id == reply_id), None)

    def find(self, conversation_id: str, reply_id: str) -> Reply | None:
        if queued := self.find_queued(conversation_id, reply_id):
            return queued.reply
        values = {**conversation_key(conversation_id, "SENT#"), "id": reply_id}
        matching = self.table.query(_STARTS_WITH, values, FilterExpression="reply_id = :id", ScanIndexForward=False)
        return next(map(_reply_in, matching), None)

    def send_again(self, failed: Reply) -> Reply | None:
        """It joins the end of its line under the same id, less the parts that arrived. None if it has just done so."""
        reply = failed.model_copy(update={"status": "pending", "tries": 0, "not_before": 0, "reason": ""})
        item = _joining(reply, f"{int(clock.now() * 1000):015d}-again-{reply.position}")
        record = self.table.delete(_record_key(failed), "attribute_exists(pk)")
        return reply if self._move(record, self.table.put(item)) else None

    def _items(self, conversation_id: str, prefix: str, **options: int) -> Iterator[Item]:
        return self.table.query(_STARTS_WITH, conversation_key(conversation_id, prefix), expired_too=False, **options)

    def _move(self, leave: Item, arrive: Item) -> bool:
        for tries in count(1):
            try:
                self.table.transact([leave, arrive])
                break
            except ClientError as error:
                if condition_failed(error):
                    return False
                if tries == _MOVE_TRIES or not is_passing(error):
                    raise
                time.sleep(random.uniform(0.01, 0.04) * tries)  # boto3 repeats no cancelled transaction
        return True


def _joining(reply: Reply, place: str) -> Item:
    reply.queued_at = clock.now()
    return {
        **conversation_key(reply.conversation_id, f"OUT#{reply.send.channel}#{place}"),
        **stored(reply),
        **due(reply.conversation_id, reply.queued_at + _STRANDED_AFTER),
    }


def _if_failed(reply: Reply) -> Item:
    return listed(UNDELIVERED, clock.now(), reply.id) if reply.status == "failed" else {}


def _reply_in(item: Item) -> Reply:
    return loaded(Reply, item)


def _record_key(reply: Reply) -> Item:
    return conversation_key(reply.conversation_id, f"SENT#{reply.position}")


def _key(queued: Queued) -> Item:
    return {"pk": queued.item["pk"], "sk": queued.item["sk"]}
