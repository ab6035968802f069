"""Turns a send into what a channel can take: cards and buttons as text where need be, and long text in parts."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from xiaoer.dialogue.messages import BotMessage, Send
from xiaoer.replies.channel import Channel, Choice, Outgoing

# The best place to split first: a sentence's end, a clause's, a word's. The dot of a list's number ends nothing.
_BREAKS = (
    re.compile(r"\n+|[。！？；…]+[”’」』）]*|(?<!^\d)(?<!^\d\d)[.!?;]+[\"')\]]*\s+", re.MULTILINE),
    re.compile(r"[，、：]|[,:]\s+"),
    re.compile(r"\s+"),
)
Said = tuple[int, BotMessage, list[int]]  # its place in its turn, and the numbers of its choices


def parts_for(channel: Channel, send: Send, numbers: Sequence[int] = ()) -> list[Outgoing]:
    """`numbers` are those by which the engine knows the message's choices."""
    text, choices = str(send.parameters.get(channel.text_parameter, "")), []
    if send.message:
        choices = choices_in(send.message, numbers)
        native = bool(choices) and channel.can_show(choices)
        text, choices = (as_text(send.message, ()), choices) if native else (as_text(send.message, choices), [])
    texts = [text]
    if channel.max_size:
        texts = list(split(text, channel.max_size, channel.size)) or [text]
    if choices and channel.max_size_with_choices:
        texts[-1:] = list(split(texts[-1], channel.max_size_with_choices, channel.size)) or [text]
    last = Outgoing(texts[-1], choices, send.parameters, send.address, send.message)
    return [*(replace(last, text=part, choices=(), is_last=False) for part in texts[:-1]), last]


def choices_in(message: BotMessage, numbers: Sequence[int]) -> list[Choice]:
    card = message.card
    choices = [Choice(card.title, object=card.object)] if card and card.object else []
    choices += [
        Choice(button.title, payload=button.payload) for button in (*(card.buttons if card else ()), *message.buttons)
    ]
    known = numbers if len(numbers) == len(choices) else ()
    return [replace(choice, number=number) for choice, number in zip_longest(choices, known)]


def as_text(message: BotMessage, listed: Sequence[Choice]) -> str:
    labels = [f"{choice.number}. {choice.title}" if choice.number else f"- {choice.title}" for choice in listed]
    lines = [message.text]
    if card := message.card:
        lines += [labels.pop(0) if labels and card.object else card.title, card.content, card.url or ""]
    return "\n".join(line for line in (*lines, *labels) if line.strip())


def joined(said: Sequence[Said], breaks: Collection[int], *, keep_choices: bool) -> list[Said]:
    """Each message becomes the start of the next, but not of one whose place is among `breaks`."""
    sends: list[Said] = []
    for place, message, numbers in said:
        listed = choices_in(*sends[-1][1:]) if sends else []
        if sends and place not in breaks and not (listed and keep_choices):
            text = "\n\n".join(filter(None, [as_text(sends.pop()[1], listed), message.text]))
            message = message.model_copy(update={"text": text})
        sends.append((place, message, numbers))
    return sends


def split(text: str, limit: int, size: Callable[[str], int]) -> Iterator[str]:
    """No character has a size under 1, so only `limit` of them are looked at for each part."""
    start = 0
    while start < len(text):
        window = text[start : start + limit]
        end = len(window)
        if size(window) > limit or start + end < len(text):
            end = _best_break(window[: _longest_fit(window, limit, size)])
        if part := window[:end].strip():
            yield part
        start += end


def _longest_fit(window: str, limit: int, size: Callable[[str], int]) -> int:
    return max(bisect_right(range(1, len(window) + 1), limit, key=lambda end: size(window[:end])), 1)


def _best_break(fitting: str) -> int:
    for pattern in _BREAKS:
        end = max((found.end() for found in pattern.finditer(fitting)), default=0)
        if end > len(fitting) // 4:  # an earlier one would make many small parts
            return end
    return len(fitting)
