from collections.abc import Collection, Sequence
from dataclasses import dataclass

from xiaoer.actions.calls import Outcome
from xiaoer.base.logs import BotFault, log_failure
from xiaoer.base.text import clip, fold
from xiaoer.dialogue import payloads, plans
from xiaoer.dialogue.acting import as_customer_of
from xiaoer.dialogue.cases import Parked
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.limits import check_room
from xiaoer.dialogue.ports import Voice
from xiaoer.dialogue.tasks import Attempt, Frame, Task
from xiaoer.flows import photos
from xiaoer.flows.definitions import RunAction
from xiaoer.flows.filling import SlotFiller
from xiaoer.flows.interpreter import Interpreter
from xiaoer.flows.pending import own_approvals, say_how_they_stand
from xiaoer.flows.program import Programs
from xiaoer.flows.run import FlowSettings, Run, built_in_scope
from xiaoer.flows.settling import in_doubt, try_attempt
from xiaoer.language.translations import in_language
from xiaoer.templating.templates import evaluate

_OPENING_BYTES = 400


@dataclass(eq=False, repr=False)
class TaskHandler:
    """Starts, feeds, pauses, resumes and cancels tasks. Only it acts on the shop."""

    programs: Programs
    interpreter: Interpreter
    filler: SlotFiller
    voice: Voice
    settings: FlowSettings

    def handle(self, context: TurnContext, commands: Sequence[plans.Command]) -> None:
        for command in commands:
            match command:
                case plans.StartFlow():
                    self._start(context, command)
                case plans.CancelFlow():
                    self._cancel(context, command.flow)
                case plans.AnswerConsent(granted=False):
                    self._cancel(context, None)
                case _:
                    self._continue(context, command)

    def settle(self, context: TurnContext, *, first_try: bool) -> None:
        state, attempt = context.state, context.state.attempt
        assert attempt is not None
        settlement = try_attempt(self.interpreter.shop.runner, context, attempt, first_try=first_try)
        if settlement.verdict == "checking":
            if context.turn.message_id == attempt.message_id:
                self.voice.say(context, "checking")
            elif context.message and state.handled_by == "bot":
                self.voice.say(context, "still_checking")
            return
        state.attempt = None
        context.turn.track, context.turn.intent = "task", attempt.task.flow
        if settlement.verdict == "staff":
            state.write_in_doubt = in_doubt(attempt)
            self.voice.say(context, "write_unknown")
            self.interpreter.desk.hand_over(context, "a write is in doubt", until_handed_back=True)
        else:
            self._announce(context, attempt, settlement.outcome)
        if not state.is_present(attempt):
            context.turn.authenticated_id = state.reader_of(attempt)
            _drop(context, attempt.task)

    def take_attachments(self, context: TurnContext) -> bool:
        """They answer a question for a photo, and otherwise wait for one. Words that come with them are still read."""
        state, message, task = context.state, context.message, context.state.open_task
        assert message is not None and message.attachments
        run = self.run_of(context, task) if task else None
        is_wanted = run is not None and photos.is_wanted(run)
        if is_wanted or not (run and photos.has_one(run)):  # a second photo of this matter must not serve the next
            state.photos = message.attachments
        if message.text and not is_wanted:
            return False
        context.turn.track, state.active_system_flow = "task" if task else "clarify", None
        if not is_wanted:
            self.voice.say(context, "photo_received", count=len(message.attachments))
        if task:
            self.drive(self._resume(context, task, announce=False))
        else:
            self.voice.say(context, "photo_what_for")
        return True

    def drop(self, context: TurnContext, task: Task) -> None:
        _drop(context, task)

    def run_of(self, context: TurnContext, task: Task) -> Run:
        return Run(context, task, self.programs.pinned(task.flow, task.version), self.settings.locale(context.now))

    def title(self, task: Task, language: str) -> str:
        flow = self.programs.pinned(task.flow, task.version).flows[task.flow]
        return in_language(flow.title or task.flow.replace("_", " "), language)

    def open_slots(self, task: Task) -> Collection[str]:
        return self.programs.pinned(task.flow, task.version).collects

    def _start(self, context: TurnContext, command: plans.StartFlow) -> None:
        state, program = context.state, self.programs.current(command.flow)
        context.turn.intent = command.flow
        if command.another and not command.later:
            state.focused_object = None
        elif (running := _find(context, command.flow)) and not command.later:
            self.drive(self._resume(context, running, announce=True), plans.SetSlots(values=command.slots))
            return
        if self._is_awaiting_approval(context, command):
            return
        if program.writes and state.open_write:
            self.voice.say(context, "write_in_progress")
            return
        scope = built_in_scope(context, self.settings.locale(context.now))
        if not evaluate(program.flows[command.flow].guard or "true", scope):
            self.voice.say(context, "task_unavailable")
            return
        if not command.later and (replaced := _find(context, command.flow)):
            _drop(context, replaced)
        offers_choices = any(step.choices for step in program.collects.values())
        task = Task(
            id=context.new_id()[:8],
            flow=command.flow,
            version=self.programs.pin(command.flow).version,
            stack=[Frame(flow=command.flow)],
            opening=clip(context.words, _OPENING_BYTES) if offers_choices else "",
            queued=command.later,
        )
        run = self.run_of(context, task)
        run.begin_stretch()
        self.filler.fill_early(run, command.slots)
        if command.later:
            state.shelve(task)
            return
        if state.active_task:
            self.voice.say(context, "task_interrupted", task=self.title(state.active_task, context.language))
            state.pause_task()
        self.voice.say(context, "task_started", task=self.title(task, context.language))
        self.drive(run)

    def _is_awaiting_approval(self, context: TurnContext, command: plans.StartFlow) -> bool:
        """Asking for the same thing again is asking how it stands. A button, or another order, begins anew."""
        waiting = [
            case
            for case in own_approvals(context)
            if case.task.flow == command.flow
            and all(fold(words) in fold(str(case.task.slots.get(name))) for name, words in command.slots.items())
        ]
        if not waiting or command.another or command.later or not (context.message and context.message.text):
            return False
        say_how_they_stand(context, waiting, self, self.voice)
        another = self.voice.button(context, "another_request", payloads.ask_for(command.flow))
        context.turn.messages[-1].buttons.append(another)
        context.state.focused_object = None
        return True

    def _cancel(self, context: TurnContext, flow: str | None) -> None:
        if task := _find(context, flow):
            _drop(context, task)
            context.turn.intent = task.flow
            self.voice.say(context, "task_cancelled", task=self.title(task, context.language))

    def _continue(self, context: TurnContext, command: plans.Command) -> None:
        asked_to_resume = isinstance(command, plans.ResumeFlow)
        task = _find(context, command.flow if isinstance(command, plans.ResumeFlow | plans.SetSlots) else None)
        if task is None:  # an earlier command of the same plan ended it
            return
        run = self._resume(context, task, announce=asked_to_resume)
        match command:
            case plans.AnswerConsent() if not self.interpreter.shop.writes.grant(run):
                self._place(run)
                return
            case plans.Choose() if not self.filler.press(run, command.token):
                self.voice.say(context, "out_of_date")
            case plans.Reopen():
                self.filler.reopen(run, command.slot)
            case plans.AskAgain():
                context.turn.missed = True
                self.voice.say(context, "need_yes_or_no" if task.consent else "invalid_value", type=None)
        self.drive(run, command if isinstance(command, plans.SetSlots) else None)

    def _resume(self, context: TurnContext, task: Task, *, announce: bool) -> Run:
        state = context.state
        context.turn.intent = task.flow
        if task is not state.active_task:
            _drop(context, task)
            state.pause_task()
            state.active_task = task
            if announce:
                phrase = "task_next" if task.queued else "task_resumed"
                self.voice.say(context, phrase, task=self.title(task, context.language))
            task.queued = task.offered = False
        return self.run_of(context, task)

    def drive(self, run: Run, given: plans.SetSlots | None = None) -> None:
        if given:
            self.filler.fill(run, given)
        self.interpreter.run(run)
        self._place(run)

    def _place(self, run: Run) -> None:
        """A task that has stopped is finished, or held by its attempt or its case, or waiting for the customer."""
        state, task = run.context.state, run.task
        _drop(run.context, task)
        if not task.stack or state.holds(task):
            return
        if state.active_task and run.context.turn.input is None:  # its question must not break into another task
            del run.context.turn.messages[run.said_before_step :]
            self.voice.say(run.context, "task_waits_its_turn", task=self.title(task, run.context.language))
            task.consent = None
            state.shelve(task)
            return
        state.pause_task()
        state.active_task = task
        if state.handled_by == "human":
            state.pause_task()

    def _announce(self, context: TurnContext, attempt: Attempt, outcome: Outcome) -> None:
        """The customer learns the outcome even if the flow says nothing of it, or fails in saying it."""
        state, turn, task = context.state, context.turn, attempt.task
        said, sent = len(turn.messages), len(turn.sends)
        try:
            with as_customer_of(attempt, state):
                run = self.run_of(context, task)
                assert isinstance(run.step, RunAction)
                if outcome.kind == "done":
                    run.seal()
                self.interpreter.shop.carry_on(run, run.step, outcome)
                run.begin_stretch()
                self.drive(run)
            check_room(context)
        except BotFault as fault:
            log_failure("flow failed after its write", fault)
            _drop(context, task)
            state.attempt, turn.provisional = None, False  # its next write, if it reached one, was never stored
            state.cases = [case for case in state.cases if not (isinstance(case, Parked) and case.task.id == task.id)]
            del turn.messages[said:], turn.sends[sent:]
        if len(turn.messages) == said and not turn.provisional:
            self.voice.say(context, "write_done" if outcome.kind == "done" else "action_failed", error=outcome.error)


def _find(context: TurnContext, flow: str | None) -> Task | None:
    state = context.state
    tasks = (state.active_task, *reversed(state.paused_tasks))
    return next((task for task in tasks if task and flow in (None, task.flow)), None)


def _drop(context: TurnContext, task: Task) -> None:
    state = context.state
    state.paused_tasks = [paused for paused in state.paused_tasks if paused.id != task.id]
    if state.active_task and state.active_task.id == task.id:
        state.active_task = None
