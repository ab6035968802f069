"""Whether a customer's chat window has cause to poll, or to ask for a rating."""

from typing import Literal

from xiaoer.dialogue.state import DialogueState
from xiaoer.web.callers import Caller

Expecting = Literal["soon", "later"] | None


def expecting(caller: Caller, state: DialogueState | None) -> dict[str, Expecting]:
    """The field to add to a response. Only a customer's token gets it."""
    if caller.role != "customer":
        return {}
    is_live = state is not None and (state.handled_by == "human" or state.attempt is not None)
    return {"expecting": "soon" if is_live else "later" if state and state.cases else None}


def invitation(caller: Caller, state: DialogueState) -> dict[str, bool]:
    return {"ask_for_rating": True} if caller.role == "customer" and state.invites_rating else {}
