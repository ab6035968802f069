"""What the outbox knows of whether a question reached its customer."""

from dataclasses import dataclass
from time import sleep

from xiaoer.aws.outbox import Outbox, Reply
from xiaoer.base import clock
from xiaoer.dialogue.seen import Delivered

_LOOK_BACK = 30  # replies
_LONGEST_WAIT = 8


@dataclass(eq=False, repr=False)
class Deliveries:
    outbox: Outbox

    def of_question(self, conversation_id: str, button: str, seconds_left: float) -> list[Delivered]:
        """A customer can answer before the platform has acknowledged the question, so a send in flight is awaited."""
        deadline = clock.wall() + min(_LONGEST_WAIT, seconds_left / 2)
        was_in_flight = True  # so that it looks once more after a send has ended
        while True:
            replies = self.outbox.latest(conversation_id, _LOOK_BACK)
            asking = [reply for reply in replies if _has_button(reply, button)]
            sent = [reply for reply in asking if reply.status == "sent"]
            pending = [reply for reply in asking if reply.status == "pending"]
            if sent or not (pending and was_in_flight) or clock.wall() >= deadline:
                return [_delivered(reply, replies) for reply in sent]
            head = self.outbox.head(conversation_id, pending[0].send.channel)
            was_in_flight = bool(head and head.item.get("claim_until", 0) > clock.wall())
            sleep(0.05 if was_in_flight else 0)


def _has_button(reply: Reply, payload: str) -> bool:
    return bool(reply.send.message and any(button.payload == payload for button in reply.send.message.buttons))


def _delivered(question: Reply, replies: list[Reply]) -> Delivered:
    together = [reply for reply in replies if reply.turn_id == question.turn_id]
    ids = {one for reply in together for one in (reply.id, reply.platform_message_id) if one}
    return Delivered(frozenset(ids), question.tried_at, question.send.address)
