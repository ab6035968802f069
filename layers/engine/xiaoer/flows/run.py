"""One task during one turn: where it is in its flow, what its names hold, and how to go back."""

from dataclasses import dataclass, field
from datetime import datetime
from itertools import takewhile
from typing import Any
from zoneinfo import ZoneInfo

from xiaoer.actions.calls import Call
from xiaoer.base.config import Config
from xiaoer.base.ids import digest
from xiaoer.base.logs import BotFault
from xiaoer.dialogue.cases import Approval
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.tasks import Change, Frame, Mark, Task, Visit
from xiaoer.flows import choices
from xiaoer.flows.definitions import Collect, Step
from xiaoer.flows.program import Program
from xiaoer.flows.recheck import Recheck
from xiaoer.flows.values import Locale
from xiaoer.templating.templates import TemplateFault

BUILT_IN_NAMES = frozenset({"customer", "focus", "today", "language"})
_MAX_DEPTH = 24


class FlowSettings(Config):
    """The part of bot.yaml that this room owns."""

    timezone: str = "UTC"
    region: str = "CN"

    def locale(self, now: float) -> Locale:
        return Locale(datetime.fromtimestamp(now, ZoneInfo(self.timezone)).date(), self.region)


def built_in_scope(context: TurnContext, locale: Locale) -> dict[str, Any]:
    focus = context.state.focused_object
    return {
        "customer": {"id": context.state.customer_id, "email": context.state.customer_email},
        "focus": focus.model_dump() if focus else None,
        "today": locale.today.isoformat(),
        "language": context.language,
    }


@dataclass
class Run:
    context: TurnContext
    task: Task
    program: Program
    locale: Locale
    already_said: set[str] = field(default_factory=set)  # before a correction, so not to be said again
    recheck: Recheck | None = None
    approval: Approval | None = None  # that has just been given
    can_be_put_off: bool = False  # nobody is waiting for this turn, so it can be tried later
    said_before_step: int = 0  # how many messages the turn held as the latest step began
    visit: Visit | None = None  # the notes of the step that is being taken
    earlier: Visit | None = None  # in a recheck, its notes from the first time
    as_before: dict[str, Any] = field(default_factory=dict)  # and the built-in names as they were then

    @property
    def frame(self) -> Frame:
        return self.task.stack[-1]

    @property
    def step(self) -> Step | None:
        """None at the end of a block."""
        return self.step_at(self.frame)

    @property
    def place(self) -> str:
        return f"{self.frame.flow}:{self.frame.block}.{self.frame.index}"

    @property
    def position(self) -> str:
        """Unlike `place`, it tells apart the rounds of an `each`, and the calls of one flow."""
        return digest([(frame.flow, frame.block, frame.index, frame.round) for frame in self.task.stack], 10)

    def step_at(self, frame: Frame, ahead: int = 0) -> Step | None:
        steps = self.program.blocks[frame.flow, frame.block]
        return steps[frame.index + ahead] if frame.index + ahead < len(steps) else None

    def scope(self) -> dict[str, Any]:
        built_in = {**built_in_scope(self.context, self.locale), **self.as_before}
        return {**built_in, **self.task.variables, **self.task.slots}

    def call_to(self, action: str, arguments: dict[str, Any]) -> Call:
        state = self.context.state
        return Call.to(
            self.program.shop,
            action,
            arguments=arguments,
            conversation_id=state.sender_id,
            customer_id=state.customer_id,
            language=self.context.language,
        )

    def advance(self) -> None:
        self.frame.index += 1

    def enter(self, branch: str, round: int | None = None) -> None:
        self.push(Frame(flow=self.frame.flow, block=f"{self.frame.block}.{self.frame.index}.{branch}", round=round))

    def push(self, frame: Frame) -> None:
        if len(self.task.stack) >= _MAX_DEPTH:
            raise BotFault(f"the flow `{frame.flow}` loops: it is over {_MAX_DEPTH} calls and branches deep")
        self.task.stack.append(frame)

    def finish(self) -> None:
        self.task.stack.clear()

    def question_for(self, name: str) -> Collect:
        """A slot can be collected in several places: this is the first that the task has reached."""
        mark = self.task.marks.get(name)
        step = self.step_at(mark.stack[-1]) if mark else None
        return step if isinstance(step, Collect) else self.program.collects[name]

    def choices_for(self, name: str) -> list[choices.Choice] | None:
        """Empty while the result that they come from is still to be fetched."""
        try:
            return choices.offered(
                self.question_for(name), self.program.slots[name], self.scope(), self.context.language
            )
        except TemplateFault:
            return []

    def assign(self, name: str, value: Any) -> None:
        names = self._home_of(name)
        # Before the first question only a recheck goes back, and it needs no more than the value at its start.
        if self.task.marks or (self.program.writes and all(change.name != name for change in self._since_start())):
            self.task.trail.append(Change(name=name, previous=[names[name]] if name in names else []))
        names[name] = value

    def is_new(self, utterance: object) -> bool:
        """Notes what is about to be said or sent. After a correction, only what has changed is said again."""
        said = digest([self.place, utterance], 8)
        if self.task.marks or self.program.writes:
            self.task.trail.append(Change(said=said))
        return said not in self.already_said

    def mark(self, name: str) -> None:
        stack = [frame.model_copy() for frame in self.task.stack]
        self.task.marks[name] = Mark(stack=stack, trail_length=len(self.task.trail))

    def go_back_to(self, name: str, *, undo: bool) -> None:
        """A correction undoes what came after the question; `ask_again` keeps it, so that a flow can count tries."""
        names = list(self.task.marks)
        self._return_to(self.task.marks[name], names[: names.index(name) + 1], undo=undo)
        self.task.rechecks = 0  # a new answer leads to a new question, whose first yes is allowed no difference

    def begin_stretch(self) -> None:
        """A recheck goes back no further than here."""
        self.task.rechecks = 0
        if self.program.writes:
            self.task.trail.append(Change(start=[frame.model_copy() for frame in self.task.stack]))

    def rewind(self) -> dict[str, Visit]:
        """Goes back for a recheck, and gives the notes of the steps that are to run again."""
        task, since = self.task, self._since_start()
        length = len(task.trail) - len(since)
        if length:
            kept = [name for name, mark in task.marks.items() if mark.trail_length < length]
            self._return_to(Mark(stack=task.trail[length - 1].start, trail_length=length), kept, undo=True)
        elif task.marks:  # release 1 began it
            first = next(iter(task.marks))
            self._return_to(task.marks[first], [first], undo=True)
        task.consent = None
        return {change.visit.at: change.visit for change in since if change.visit}

    def _since_start(self) -> list[Change]:
        return list(takewhile(lambda change: not change.start, reversed(self.task.trail)))[::-1]

    def _return_to(self, mark: Mark, kept: list[str], *, undo: bool) -> None:
        task = self.task
        since, task.trail = task.trail[mark.trail_length :], task.trail[: mark.trail_length]
        for change in reversed(since) if undo else ():
            if change.said:
                self.already_said.add(change.said)
            elif change.name and change.previous:
                self._home_of(change.name)[change.name] = change.previous[0]
            elif change.name:
                self._home_of(change.name).pop(change.name, None)
        for later in task.marks:
            if later not in kept and later in task.slots:
                task.early[later] = task.slots.pop(later)
        task.marks = {name: task.marks[name] for name in kept}
        task.stack = [frame.model_copy() for frame in mark.stack]
        task.consent, task.asking, task.picked = None, None, []

    def seal(self) -> None:
        """A write has happened, and nothing goes back past it."""
        self.lock_answers()
        self.task.trail = []

    def lock_answers(self) -> None:
        self.task.locked, self.task.marks = sorted({*self.task.locked, *self.task.marks}), {}

    def note(self, **details: Any) -> None:
        """What this step took from outside the flow."""
        if self.program.writes:
            self.task.trail.append(Change(visit=Visit(at=self.position, language=self.context.language, **details)))

    def _home_of(self, name: str) -> dict[str, Any]:
        return self.task.slots if name in self.program.slots else self.task.variables
