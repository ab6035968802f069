from dataclasses import dataclass

from xiaoer.dialogue.state import DialogueState

OBJECT_TYPE = "product"


@dataclass(frozen=True)
class View:
    """What the customer has before them, by the products' ids."""

    shown: tuple[str, ...] = ()  # the last cards, in their order
    focus: str | None = None
    said: tuple[str, ...] = ()  # their last few messages, oldest first


def view_of(state: DialogueState) -> View:
    focus = state.focused_object
    return View(
        tuple(card.object.id for card in state.cards if card.object and card.object.type == OBJECT_TYPE),
        focus.id if focus and focus.type == OBJECT_TYPE else None,
        tuple(exchange.user for exchange in state.recent if exchange.user),
    )
