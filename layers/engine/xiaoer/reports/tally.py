"""
What is counted of a session. The tally rides with the state, and the commit that closes the session adds it to its day.

A count's name is its kind and what it is of, with colons between: `topic:refund`, `left:refund:reason`.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

from xiaoer.dialogue.cases import Parked
from xiaoer.dialogue.plans import SEARCH
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.tasks import Task
from xiaoer.dialogue.turns import Turn

CONSOLE_PREFIX = "console-"  # of the conversations that the console page makes
MILLIONTHS = 1_000_000  # costs are counted in these, so that they add up exactly
Outcome = Literal["resolved", "handed_over", "unresolved"]
_MAX_NAMES = 40  # of topics, tasks and writes in one session
_ID = 6  # characters that are kept of one
_PARKED = ":(parked)"  # the place of a task that waits for staff, an event or a time, and not for its customer
_NO_REQUEST = ("empty", "declined", "out_of_date")


class Tally(BaseModel):
    """Of the latest session in which the customer spoke. Once it is closed, what still happens is added at once."""

    session: str
    day: str  # on which it began
    began: int
    closed: bool = False
    counts: dict[str, int] = {}
    handed_over: bool = False
    unanswered: bool = False  # its last request
    tasks: dict[str, str] = {}  # those that are open, by id: the flow and the place in it
    write: tuple[str, str] | None = None  # the open attempt's key and action
    replied: str = ""  # the last request for a person that staff have answered
    spent: dict[str, int] = {}  # on models, by a provisional turn, which will come again
    invited: bool = False  # to give a rating
    score: int = 0

    @property
    def outcome(self) -> Outcome:
        is_left = any(not place.endswith(_PARKED) for place in self.tasks.values())
        return "handed_over" if self.handed_over else "unresolved" if is_left or self.unanswered else "resolved"


@dataclass
class Counting:
    """What one commit does to the figures."""

    tally: Tally | None
    day: str = ""
    added: Counter[str] = field(default_factory=Counter)  # to that day
    closed: Tally | None = None  # as it ended, with its counts
    invites_rating: bool = False


def counted(before: Tally | None, state: DialogueState, turn: Turn | None, today: str, *, amends: bool) -> Counting:
    counting, session = Counting(before, before.day if before else today), state.session
    if before and not before.closed and before.session != (session and session.id):
        _close(counting, before, state)
    if session and turn and turn.input and not (before and before.session == session.id):
        carried = before.model_dump(include={"tasks", "write", "replied"}) if before else {}
        counting.tally = Tally(session=session.id, day=today, began=int(session.started_at), **carried)
    if tally := counting.tally:
        new = _news(tally, state, turn, amends=amends)
        if tally.closed:
            counting.added.update(new)
        else:
            _note(counting, tally, state, turn, new)
    return counting


def _close(counting: Counting, tally: Tally, state: DialogueState) -> None:
    going_on = _open_tasks(state)
    counting.added.update({"sessions": 1, tally.outcome: 1, **tally.counts})
    counting.added.update(f"left:{place}" for key, place in tally.tasks.items() if key not in going_on)
    counting.closed = tally.model_copy(update={"counts": dict(counting.added)})
    tally.closed, tally.counts = True, {}
    tally.tasks = {key: place for key, place in tally.tasks.items() if key in going_on}


def _note(counting: Counting, tally: Tally, state: DialogueState, turn: Turn | None, new: Counter[str]) -> None:
    new.update(name for topic in _topics(turn) if (name := f"topic:{topic}") not in tally.counts)
    for name, amount in new.items():
        if amount and (name in tally.counts or ":" not in name or len(tally.counts) < _MAX_NAMES):
            tally.counts[name] = tally.counts.get(name, 0) + amount
    if turn and turn.input and _is_request(turn):
        last_call = turn.trace.get("actions", [])[-1:]
        tally.unanswered = turn.missed or turn.track == "clarify" or any(c["outcome"] == "failed" for c in last_call)
    is_with_staff = state.handled_by == "human" or bool(turn and turn.track == "human")
    tally.handed_over = tally.handed_over or is_with_staff
    takes_leave = turn is not None and turn.trace.get("plan", {}).get("chitchat") in ("thanks", "bye")
    is_served = any(name.startswith("finished:") for name in new) or (takes_leave and bool(tally.counts))
    if is_served and tally.outcome == "resolved" and not (tally.invited or tally.score or state.cases):
        tally.invited = counting.invites_rating = True


def _news(tally: Tally, state: DialogueState, turn: Turn | None, *, amends: bool) -> Counter[str]:
    """What is counted even after the session has closed."""
    new = _task_news(tally, state, None if amends else turn, turn) + _write_news(tally, state, turn)
    request = state.request
    if turn and turn.author == "staff" and request and request.id[:_ID] != tally.replied:
        tally.replied = request.id[:_ID]
        if request.brief.reason != "staff":  # else nobody was waiting
            new.update(staff_replies=1, staff_seconds=round(turn.at - request.opened_at))
    if turn and (usage := turn.trace.get("usage")):
        tokens, cost = usage["input_tokens"] + usage["output_tokens"], round(usage.get("cost", 0) * MILLIONTHS)
        spent = Counter(model_calls=usage["calls"], model_tokens=tokens, model_cost=cost)
        new += spent - Counter(tally.spent if amends else {})
        tally.spent = dict(spent)
    if not (turn and turn.provisional):
        tally.spent = {}
    return new


def _task_news(tally: Tally, state: DialogueState, fresh: Turn | None, turn: Turn | None) -> Counter[str]:
    before, tally.tasks = tally.tasks, _open_tasks(state)
    started = [_flow(place) for key, place in tally.tasks.items() if key not in before]
    ended = [_flow(place) for key, place in before.items() if key not in tally.tasks]
    if tally.closed and not (turn and (turn.messages or turn.trace.get("steps"))):  # it woke, asked, and has lapsed
        return Counter(f"left:{place}" for key, place in before.items() if key not in tally.tasks)
    known = {*map(_flow, before.values()), *started}
    ran = {_flow(place) for place in (fresh.trace.get("steps", ()) if fresh else ())}
    at_once = [flow for flow in _commanded(fresh, "start") if flow in ran - known]
    is_given_up = bool(_commanded(turn, "cancel") or _commanded(turn, "consent", granted=False))
    new = Counter(f"started:{flow}" for flow in (*started, *at_once))
    new.update(f"finished:{flow}" for flow in at_once)
    new.update(f"{'cancelled' if is_given_up else 'finished'}:{flow}" for flow in ended)
    return new


def _write_news(tally: Tally, state: DialogueState, turn: Turn | None) -> Counter[str]:
    before, attempt = tally.write, state.attempt
    tally.write = (attempt.key[-_ID:], attempt.request["name"]) if attempt else None
    if before is None or before == tally.write:
        return Counter()
    tries = [each["outcome"] for each in (turn.trace.get("actions", ()) if turn else ()) if each["action"] == before[1]]
    last = tries[-1] if tries else "unknown"
    if last != "done" and state.handoff and state.handoff.until is None:
        return Counter([f"write_unknown:{before[1]}"])
    # An attempt whose own outcome is unknown, and which did not go to staff, was proved done by a read.
    return Counter([f"write_{'done' if last in ('done', 'unknown') else 'failed'}:{before[1]}"])


def _open_tasks(state: DialogueState) -> dict[str, str]:
    tasks = filter(None, (*state.paused_tasks, state.active_task, state.attempt.task if state.attempt else None))
    parked = {case.task.id[:_ID]: case.task.flow + _PARKED for case in state.cases if isinstance(case, Parked)}
    return parked | {task.id[:_ID]: f"{task.flow}:{_place(task, state)}" for task in tasks}


def _place(task: Task, state: DialogueState) -> str:
    if state.attempt and state.attempt.task is task:
        return "checking"
    return task.asking or ("queued" if task.queued else "confirm")


def _flow(place: str) -> str:
    return place.partition(":")[0]


def _commanded(turn: Turn | None, command: str, **having: object) -> list[str]:
    """The flow that each such command names, or an empty name."""
    plans = (turn.trace.get("plans") or [turn.trace.get("plan", {})]) if turn and turn.track != "clarify" else []
    commands = (each for plan in plans for each in plan.get("commands", ()))
    return [each.get("flow", "") for each in commands if {"command": command, **having}.items() <= each.items()]


def _topics(turn: Turn | None) -> set[str]:
    """The built-in topic if the bot has them, or else the flow or intent."""
    if turn is None or turn.input is None or turn.track == "clarify":
        return set()
    asked = (plan.get("knowledge") for plan in turn.trace.get("plans", ()))
    names = {turn.details["topic"]} if turn.details.get("topic") else {*asked, *_commanded(turn, "start")}
    if turn.track == "knowledge" and not turn.details.get("topic"):
        names.add(turn.intent)
    return {name for name in names if name and not (name == SEARCH and turn.missed)}


def _is_request(turn: Turn) -> bool:
    """Thanks, or an "ok", after a question that got no answer does not answer it."""
    plan = turn.trace.get("plan", {})
    is_idle = turn.track == "chitchat" or plan.get("doubt", {}).get("reason") in _NO_REQUEST
    return (turn.missed or not is_idle) and turn.trace.get("declined") != "too_fast"
