"""Messages and counts as text for a terminal."""

import re
from collections.abc import Iterable, Iterator

from xiaoer.base import exact_json
from xiaoer.dialogue.messages import BotMessage, Button, MessageInput
from xiaoer.dialogue.turns import Turn

_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """A customer's text must not steer the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def buttons_of(message: BotMessage) -> list[Button]:
    return [*(message.card.buttons if message.card else ()), *message.buttons]


def lines_of(messages: Iterable[BotMessage]) -> Iterator[str]:
    for message in messages:
        lines, card = message.text.splitlines(), message.card
        if card:
            lines.append(f"  * {card.title}  {' '.join(card.content.split())}".rstrip())
        if buttons := buttons_of(message):
            lines.append("  " + " ".join(f"[{button.title}]" for button in buttons))
        yield from map(printable, [*lines, *(f"  ({source.source})" for source in message.sources)])


def words_of(message: MessageInput) -> str:
    sent = f"{message.object.type} {message.object.id}" if message.object else message.payload or "attachment"
    return printable(" ".join(message.text.split()) if message.text else f"[{sent}]")


def calls_of(turn: Turn) -> Iterator[str]:
    for record in turn.trace.get("actions", ()):
        yield printable(f"{record['action']} {exact_json.dumps(record['arguments'])}: {record.get('code', 'done')}")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
