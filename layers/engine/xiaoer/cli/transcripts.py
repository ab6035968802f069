"""Messages as lines for a terminal."""

from collections.abc import Iterable, Iterator

from xiaoer.dialogue.messages import BotMessage, MessageInput


def lines_of(messages: Iterable[BotMessage]) -> Iterator[str]:
    for message in messages:
        card = message.card
        yield from message.text.splitlines()
        if card:
            yield f"  * {card.title}  {' '.join(card.content.split())}".rstrip()
        if buttons := [*(card.buttons if card else ()), *message.buttons]:
            yield "  " + " ".join(f"[{button.title}]" for button in buttons)
        yield from (f"  ({source.source})" for source in message.sources)


def words_of(message: MessageInput) -> str:
    if message.object:
        return f"[{message.object.type} {message.object.id}]"
    return " ".join(message.text.split()) if message.text else f"[{message.payload or 'attachment'}]"
