"""Which of the inbox's lists a conversation is in, its row there, and what a search finds it by."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from xiaoer.base.text import clip
from xiaoer.desk.identifiers import identifiers_in, search_term
from xiaoer.dialogue.state import DialogueState, HandledBy
from xiaoer.dialogue.turns import Turn

Status = Literal["open", "closed"]
RECENT, OPEN, IN_DOUBT = "recent", "person", "doubt"  # the list of a kind of case has the kind's name
APPROVALS = "approval"
_WORDS_BYTES = 90
_TERMS_A_TURN = 8


class Undecided(BaseModel):
    id: str
    customer_id: str | None = None
    action: str
    ask: str | dict[str, str]
    opened_at: float
    expires_at: float


class Row(BaseModel):
    customer_id: str | None = None
    status: Status = "closed"
    handled_by: HandledBy = "bot"
    assignee: str | None = None
    opened_at: float | None = None
    unread: int = 0
    in_doubt: bool = False
    approvals: list[Undecided] = []
    at: float = 0  # these two are as of the last change to the others, or the start of the session
    words: str = ""

    @classmethod
    def of(cls, state: DialogueState, at: float, earlier_words: str = "") -> "Row":
        request = state.request
        said = [*(request.brief.words if request else ()), *(exchange.user for exchange in state.recent)]
        return cls(
            customer_id=state.customer_id,
            status=status_of(state),
            handled_by=state.handled_by,
            assignee=state.assignee,
            opened_at=request.opened_at if request else None,
            unread=request.unread if request else 0,
            in_doubt=IN_DOUBT in queues_of(state),
            approvals=[Undecided(**dict(case)) for case in state.approvals if case.approved is None],
            at=at,
            words=clip(next(filter(None, reversed(said)), earlier_words), _WORDS_BYTES),
        )


def status_of(state: DialogueState) -> Status:
    return "open" if state.request or state.handled_by == "human" else "closed"


def assigned_to(member_id: str) -> str:
    return f"assignee:{member_id}"


def queues_of(state: DialogueState) -> dict[str, float]:
    """Each list in which it waits for someone, and since when."""
    queues: dict[str, float] = {case.kind: case.opened_at for case in reversed(state.cases)}
    if state.assignee and OPEN in queues:
        queues[assigned_to(state.assignee)] = queues[OPEN]
    if state.write_in_doubt:
        queues[IN_DOUBT] = state.write_in_doubt.since
    elif state.handoff and state.handoff.until is None:  # as release 1 stored one
        queues[IN_DOUBT] = state.handoff.since
    return queues


def terms_of(state: DialogueState, turn: Turn | None) -> list[str]:
    request = state.request
    who = [state.sender_id, state.sender_id.partition(":")[2], state.customer_id, state.customer_email]
    who += [request.email, request.phone] if request else []
    about = [state.focused_object.id if state.focused_object else None, *(_named_in(turn) if turn else ())]
    return list(dict.fromkeys(search_term(each) for each in (*who, *about[:_TERMS_A_TURN]) if each))


def _named_in(turn: Turn) -> Iterator[str]:
    """What the customer typed or clicked, and what the shop was asked about, which covers what they chose."""
    if turn.input and turn.input.object:
        yield turn.input.object.id
    for call in turn.trace.get("actions", ()):
        for name, value in call["arguments"].items():
            if isinstance(value, str | int) and (name == "id" or name.endswith("_id")):
                yield str(value)
            elif isinstance(value, str):
                yield from identifiers_in(value)
    yield from identifiers_in((turn.input.text or "") if turn.input else "")
