"""Which failed replies wait for the customer to write again. An item `LATE#<channel>#<position>` names each."""

from dataclasses import dataclass
from itertools import islice

from xiaoer.aws.outbox import Outbox, Reply
from xiaoer.aws.table import conversation_key
from xiaoer.base import clock


@dataclass(eq=False, repr=False)
class LateReplies:
    outbox: Outbox

    def keep(self, reply: Reply) -> None:
        """Before it is recorded as failed, so that a crash between the two loses nothing."""
        key = conversation_key(reply.conversation_id, f"LATE#{reply.send.channel}#{reply.position}")
        table, expires = self.outbox.table, int(clock.now() + self.outbox.keep_for)
        table.write(table.put({**key, "late_id": reply.id, "expires": expires}))

    def send_again(self, conversation_id: str, channel: str, most: int) -> bool:
        """The oldest join their line again. Whether any did."""
        table, start = self.outbox.table, conversation_key(conversation_id, f"LATE#{channel}#")
        joined = False
        for mark in list(islice(table.query("pk = :pk AND begins_with(sk, :sk)", start, Limit=most), most)):
            reply = self.outbox.find(conversation_id, mark["late_id"])
            if reply and reply.status == "pending":
                continue
            if reply and reply.status == "failed":
                reply.start_over(late=False)
                joined |= self.outbox.send_again(reply) is not None
            table.write(table.delete({"pk": mark["pk"], "sk": mark["sk"]}))
        return joined
