"""What a committed turn puts in the outbox, and how `deliver` hears of it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xiaoer.aws.outbox import CLAIM_SECONDS, Reply
from xiaoer.aws.queues import Queue
from xiaoer.base import clock
from xiaoer.base.logs import log_failure
from xiaoer.channels.registry import Channels
from xiaoer.dialogue.messages import BotMessage, Send
from xiaoer.dialogue.state import DialogueState, Option
from xiaoer.dialogue.turns import Turn
from xiaoer.replies.channel import ToolSend, new_delivery_id
from xiaoer.replies.rendering import choices_in, joined


def replies_of(state: DialogueState, turn: Turn, already_sent: int) -> list[Reply]:
    """An answer returns the way that its message came. A provisional "checking" is not worth sending."""
    origin = None if state.is_for_another(turn) else state.origin
    numbers = _numbers(turn.messages, state.options)
    # A tool may send on the channel that the answers take, so each goes ahead of what was said after it.
    sends = [(send.follows if isinstance(send, ToolSend) else len(numbers), send, list[int]()) for send in turn.sends]
    said = list(zip(range(len(numbers)), turn.messages, numbers, strict=True))
    said = said[already_sent : -1 if turn.provisional else None]
    if origin and origin.joins:
        breaks = {place for place, send, _ in sends if send.channel == origin.channel}
        said = joined(said, breaks, keep_choices=origin.joins == "plain")
    answers = [
        (place, Send(channel=origin.channel, address=origin.address, message=message), numbered)
        for place, message, numbered in said
        if origin
    ]
    return [
        Reply(
            id=send.id if isinstance(send, ToolSend) else new_delivery_id(),
            conversation_id=state.sender_id,
            send=send,
            turn_id=turn.message_id,
            session_id=turn.session_id,
            customer_id=state.customer_id,
            in_reply_to=turn.message_id if turn.input else None,
            language=state.language or "en",
            numbers=numbered,
        )
        for _, send, numbered in sorted([*sends, *answers], key=lambda entry: entry[0])
    ]


def _numbers(messages: Sequence[BotMessage], options: Sequence[Option]) -> list[list[int]]:
    """The engine counts through the whole turn, and replies leave one by one: each must show the engine's numbers."""
    unused = {number: (option.payload, option.object) for number, option in enumerate(options, 1)}
    numbers: list[list[int]] = []
    for message in messages:
        numbers.append([])
        for choice in choices_in(message, ()):
            if number := next((n for n, option in unused.items() if option == (choice.payload, choice.object)), None):
                numbers[-1].append(number)
                del unused[number]
    return numbers


@dataclass(eq=False, repr=False)
class Notifier:
    """A queue message only says where to look, so losing one costs time and never a reply."""

    channels: Channels
    queue_of: Callable[[str], Queue]

    def __call__(self, conversation_id: str, channel: str) -> None:
        body = json.dumps({"conversation_id": conversation_id, "channel": channel})
        # The claims keep the order. A lasting group would wait out the visibility timeout of a worker that died.
        period = str(int(clock.now() // CLAIM_SECONDS))
        try:
            self.queue_of(self.channels.family(channel)).send(body, conversation_id, channel, period)
        except Exception as error:
            log_failure("outbox was not notified; the sweep will", error, channel=channel)
