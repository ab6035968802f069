"""The steps that call the shop: `action` and `identify`."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Protocol

from xiaoer.actions.calls import NOT_FOUND, Outcome
from xiaoer.actions.runner import ActionRunner
from xiaoer.base.ids import digest
from xiaoer.base.text import fold
from xiaoer.dialogue.handoff import HandoffDesk
from xiaoer.dialogue.ports import Voice
from xiaoer.flows.definitions import Identify, RunAction
from xiaoer.flows.photos import links_for, with_links
from xiaoer.flows.run import Run
from xiaoer.flows.writes import Writes
from xiaoer.templating.templates import names_in_template, render_value
from xiaoer.templating.texts import strings_in

_NO_ANSWER = "unavailable"
_RECORDED_IN_FULL = 8


class Guesses(Protocol):
    def take(self, names: Sequence[str]) -> bool:
        """False if one of these values has been tried wrongly too often of late."""

    def give_back(self, names: Sequence[str]) -> None: ...


@dataclass(eq=False, repr=False)
class ShopCalls:
    """Each step returns whether the flow goes on in this turn."""

    runner: ActionRunner
    writes: Writes
    guesses: Guesses
    voice: Voice
    desk: HandoffDesk

    def act(self, run: Run, step: RunAction) -> bool:
        arguments, action = render_value(step.arguments, run.scope()), run.program.shop.actions[step.action]
        if action.writes:
            return self.writes.write_unasked(run, step, arguments)
        earlier = run.earlier
        if not action.recheck and earlier and earlier.kept and earlier.shown == digest(arguments, 8):
            outcome = Outcome(**earlier.kept[0])
        elif run.recheck and (earlier or not run.recheck.has_notes):
            outcome = self._read(run, step, arguments, is_recheck=True)
            if _is_unanswered(outcome) and not (earlier and earlier.was_unanswered):
                return self.writes.abandon_recheck(run)
        else:
            outcome = self._read(run, step, arguments)
        if run.visit:
            run.visit.was_unanswered = _is_unanswered(outcome)
        if run.visit and not action.recheck:
            run.visit.kept, run.visit.shown = _kept(step, outcome), digest(arguments, 8)
        return self.carry_on(run, step, outcome)

    def identify(self, run: Run, step: Identify) -> bool:
        outcome = Outcome(**run.earlier.kept[0]) if run.earlier and run.earlier.kept else self._identify(run, step)
        if outcome is None:
            return self._hand_over(run, "could not be identified")
        if run.visit:
            run.visit.kept = _kept(step, outcome)
        return self.carry_on(run, step, outcome)

    def carry_on(self, run: Run, step: RunAction | Identify, outcome: Outcome) -> bool:
        if outcome.kind == "missing":
            return self._hand_over(run, f"the action `{step.action}` no longer exists")
        if outcome.kind == "done":
            if step.save:
                run.assign(step.save, outcome.result)
            run.advance()
        elif step.on_error:
            run.assign("error", outcome.error)
            if step.save:
                run.task.variables.pop(step.save, None)
            run.enter("on_error")
        else:
            self.voice.say(run.context, "action_failed", error=outcome.error)
            run.context.state.focused_object = None
            run.finish()
        return True

    def _identify(self, run: Run, step: Identify) -> Outcome | None:
        """None once there have been too many wrong tries, in this session or at these values."""
        state, arguments = run.context.state, render_value(step.arguments, run.scope())
        guessed = _guessed(step, arguments)
        if state.identify_failures >= step.tries or not self.guesses.take(guessed):
            return None
        outcome = self._read(run, step, arguments)
        if outcome.kind == "done":
            found = outcome.result.get(step.id) if isinstance(outcome.result, dict) else outcome.result
            # A session serves one customer.
            if isinstance(found, str | int) and found and state.identified_id in (None, str(found)):
                state.identified_id, state.identified_email = str(found), _email_in(outcome.result)
            else:
                outcome = NOT_FOUND
        if outcome.kind == "done" or _is_unanswered(outcome):
            self.guesses.give_back(guessed)
            return outcome
        state.identify_failures += 1
        return outcome if state.identify_failures < step.tries else None

    def _read(
        self, run: Run, step: RunAction | Identify, arguments: dict[str, Any], *, is_recheck: bool = False
    ) -> Outcome:
        context, turn = run.context, run.context.turn
        said, sent = len(turn.messages), len(turn.sends)
        call = run.call_to(step.action, arguments).during(context).model_copy(update={"is_recheck": is_recheck})
        outcome = self.runner.read(with_links(call, links_for(call, self.writes.link)), context.progress.seconds_left())
        if is_recheck:
            del turn.messages[said:], turn.sends[sent:]  # a Python action sent its replies the first time
            turn.trace.setdefault("rechecks", []).append(call.record(outcome))
            _keep_small(turn.trace["rechecks"])
        else:
            turn.trace.setdefault("actions", []).append(call.record(outcome))
        return outcome

    def _hand_over(self, run: Run, reason: str) -> bool:
        self.desk.hand_over(run.context, reason)
        run.finish()
        return True


def _is_unanswered(outcome: Outcome) -> bool:
    return outcome.kind not in ("done", "missing") and outcome.code == _NO_ANSWER


def _keep_small(records: list[Any]) -> None:
    """One turn rechecks the reads of many, and must still fit its item."""
    if len(records) > _RECORDED_IN_FULL:
        records[-1].pop("result", None)


def _kept(step: RunAction | Identify, outcome: Outcome) -> list[Any]:
    is_used = step.save or outcome.kind != "done"
    return [asdict(outcome if is_used else replace(outcome, result=None))]


def _guessed(step: Identify, arguments: dict[str, Any]) -> list[str]:
    """A name for each value that came from the customer, however it was spelt. A constant is no guess."""
    given = [name for name, source in step.arguments.items() if any(map(names_in_template, strings_in(source)))]
    values = {"".join(filter(str.isalnum, fold(str(arguments[name] or "")))) for name in given}
    return sorted(digest(value, 24) for value in values if value)


def _email_in(result: Any) -> str | None:
    email = result.get("email") if isinstance(result, dict) else None
    return email if isinstance(email, str) else None
