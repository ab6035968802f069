"""Lets a parked task go on, once it has its decision or its event, or its time has run out."""

from dataclasses import dataclass
from typing import Any

from xiaoer.actions.calls import Outcome
from xiaoer.base.logs import BotFault, count, log_failure
from xiaoer.dialogue.acting import as_customer_of
from xiaoer.dialogue.cases import Approval, Case, Parked, Waiting
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.limits import check_room
from xiaoer.flows.definitions import Confirm, ForEvent, RunAction, Wait
from xiaoer.flows.handler import TaskHandler
from xiaoer.flows.parking import pass_wait
from xiaoer.flows.run import Run
from xiaoer.flows.writes import NotNow
from xiaoer.templating.templates import evaluate

_FIRST_WAIT, _LONGEST_WAIT, _MOST_TRIES = 30, 3600, 30  # about a day


@dataclass(eq=False, repr=False)
class Waking:
    tasks: TaskHandler

    def is_awaited(self, context: TurnContext, case: Waiting, name: str, data: Any) -> bool:
        if case.event != name or case.received:
            return False
        try:
            with as_customer_of(case, context.state):
                run = self.tasks.run_of(context, case.task)
                assert isinstance(run.step, Wait) and isinstance(run.step.wait, ForEvent)
                return bool(evaluate(run.step.wait.condition, {**run.scope(), "event": data}))
        except BotFault as fault:
            log_failure("event has another shape", fault, awaited=name)
            return False

    def wake(self, context: TurnContext, case: Case) -> None:
        assert isinstance(case, Approval | Waiting)
        state, turn = context.state, context.turn
        is_present = state.is_present(case)
        turn.authenticated_id = state.reader_of(case)
        state.origin = state.origin or (case.origin if is_present else None)
        before, said, sent = state.model_copy(deep=True), len(turn.messages), len(turn.sends)
        state.cases.remove(case)
        try:
            with as_customer_of(case, state):
                self._go_on(context, case.model_copy(deep=True))
            check_room(context)
        except (NotNow, BotFault) as cause:
            for name in type(state).model_fields.keys() - {"pending_turn"}:
                setattr(state, name, getattr(before, name))
            del turn.messages[said:], turn.sends[sent:]
            turn.provisional = False
            self._put_off_or_give_up(context, state.cases[state.cases.index(case)], cause)
            return
        turn.track, turn.intent = turn.track or "task", case.task.flow
        turn.trace.setdefault("woken", []).extend(_cause_of(case))
        if not is_present:
            self.tasks.drop(context, case.task)

    def _go_on(self, context: TurnContext, case: Approval | Waiting) -> None:
        run = self.tasks.run_of(context, case.task)
        context.turn.intent = case.task.flow
        run.can_be_put_off = case.tries < _MOST_TRIES
        if isinstance(case, Waiting):
            assert isinstance(run.step, Wait)
            pass_wait(run, run.step, next(iter(case.received), None))
        elif case.approved:
            run.approval = case
            self.tasks.interpreter.shop.writes.begin_recheck(run)
        else:
            self._refuse(run, "expired" if case.approved is None else "declined")
        self.tasks.drive(run)

    def _refuse(self, run: Run, code: str) -> None:
        if isinstance(run.step, Confirm):
            run.advance()
        step, run.task.consent = run.step, None
        assert isinstance(step, RunAction)
        if step.on_error:
            self.tasks.interpreter.shop.carry_on(run, step, Outcome("refused", code=code))
            run.begin_stretch()
        else:
            self.tasks.voice.say(run.context, f"approval_{code}", task=self.tasks.title(run.task, run.context.language))
            run.finish()

    def _put_off_or_give_up(self, context: TurnContext, case: Case, cause: Exception) -> None:
        assert isinstance(case, Approval | Waiting)
        if isinstance(cause, NotNow):
            case.due_at = context.now + min(_FIRST_WAIT * 2**case.tries, _LONGEST_WAIT)
            case.tries += 1
            return
        log_failure("task failed as it went on", cause)
        count("turn.failed")
        context.state.cases.remove(case)
        with as_customer_of(case, context.state):
            self.tasks.interpreter.desk.hand_over(context, f"`{case.task.flow}` failed after it had waited")


def _cause_of(case: Parked) -> list[dict[str, Any]]:
    if isinstance(case, Waiting):
        return [{"event": {"name": case.event, "data": data}} for data in case.received]
    return [{"approve": case.approved}] if isinstance(case, Approval) and case.approved is not None else []
