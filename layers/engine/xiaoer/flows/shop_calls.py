"""The steps that call the shop: `action`, `identify`, and the `confirm` before a write."""

from dataclasses import dataclass
from typing import Any

from xiaoer.actions.calls import NOT_FOUND, Call, Outcome
from xiaoer.actions.runner import ActionRunner
from xiaoer.base.formats import format_of
from xiaoer.dialogue import payloads
from xiaoer.dialogue.handoff import HandoffDesk
from xiaoer.dialogue.ports import Voice
from xiaoer.dialogue.tasks import Attempt, Consent
from xiaoer.flows.definitions import Confirm, Identify, RunAction
from xiaoer.flows.run import Run
from xiaoer.templating.templates import render_text, render_value

_FIRST_RETRY_AFTER = 10


@dataclass(eq=False, repr=False)
class ShopCalls:
    """Each step returns whether the flow goes on in this turn."""

    runner: ActionRunner
    voice: Voice
    desk: HandoffDesk

    def act(self, run: Run, step: RunAction) -> bool:
        arguments = render_value(step.arguments, run.scope())
        if not run.program.shop.actions[step.action].writes:
            return self.carry_on(run, step, self._read(run, step, arguments))
        if not step.unconfirmed:  # the compiler refuses this; a write is otherwise opened only by `grant`
            raise PermissionError(f"{run.place} writes without consent")
        return self._open_attempt(run, step, arguments)

    def identify(self, run: Run, step: Identify) -> bool:
        state = run.context.state
        if state.identify_failures >= step.tries:
            return self._hand_over(run, "could not be identified")
        outcome = self._read(run, step, render_value(step.arguments, run.scope()))
        if outcome.kind == "done":
            found = outcome.result.get(step.id) if isinstance(outcome.result, dict) else outcome.result
            # A session serves one customer.
            if isinstance(found, str | int) and found and state.identified_id in (None, str(found)):
                state.identified_id, state.identified_email = str(found), _email_in(outcome.result)
            else:
                outcome = NOT_FOUND
        if outcome.kind != "done" and outcome.code != "unavailable":
            state.identify_failures += 1
            if state.identify_failures >= step.tries:
                return self._hand_over(run, "could not be identified")
        return self.carry_on(run, step, outcome)

    def confirm(self, run: Run, step: Confirm) -> bool:
        context, task, write = run.context, run.task, self._write_after_confirm(run)
        if write and context.state.attempt:
            return self._refuse_second_write(run)
        arguments = render_value(write.arguments, run.scope()) if write else {}
        if task.consent is None or task.consent.arguments != arguments:
            task.consent = Consent(id=context.new_id()[:12], message_id=context.turn.message_id, arguments=arguments)
        buttons = [
            self.voice.button(context, "confirm", payloads.consent(task.consent.id, granted=True)),
            self.voice.button(context, "refuse", payloads.consent(task.consent.id, granted=False)),
        ]
        context.say(render_text(step.confirm, context.language, run.scope()), buttons)
        return False

    def grant(self, run: Run) -> bool:
        """Spends the consent on the arguments that it froze."""
        consent, write = run.task.consent, self._write_after_confirm(run)
        assert consent is not None
        run.task.consent = None
        run.advance()
        return self._open_attempt(run, write, consent.arguments) if write else True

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

    def _read(self, run: Run, step: RunAction | Identify, arguments: dict[str, Any]) -> Outcome:
        call = _call(run, step, arguments).during(run.context)
        outcome = self.runner.read(call, run.context.progress.seconds_left())
        run.context.turn.trace.setdefault("actions", []).append(call.record(outcome))
        return outcome

    def _write_after_confirm(self, run: Run) -> RunAction | None:
        step = run.step_at(run.frame, ahead=1)
        return step if isinstance(step, RunAction) and run.program.shop.actions[step.action].writes else None

    def _open_attempt(self, run: Run, step: RunAction, arguments: dict[str, Any]) -> bool:
        """Nothing is sent here. The turn stops, is committed with the attempt, and is then finished."""
        context, state = run.context, run.context.state
        if state.attempt:
            return self._refuse_second_write(run)
        context.turn.trace.setdefault("steps", []).append(run.place)
        call = _call(run, step, arguments)
        state.attempt = Attempt(
            key=context.new_id(),
            request=call.model_dump(exclude_defaults=True),
            request_format=format_of(call),
            task=run.task,
            message_id=context.turn.message_id,
            authenticated_id=state.authenticated_id,
            customer_id=state.customer_id,
            customer_email=state.customer_email,
            opened_at=context.now,
            next_try_at=context.now + _FIRST_RETRY_AFTER,
        )
        context.turn.provisional = True
        return False

    def _refuse_second_write(self, run: Run) -> bool:
        self.voice.say(run.context, "write_in_progress")
        run.finish()
        return True

    def _hand_over(self, run: Run, reason: str) -> bool:
        self.desk.hand_over(run.context, reason)
        run.finish()
        return True


def _email_in(result: Any) -> str | None:
    email = result.get("email") if isinstance(result, dict) else None
    return email if isinstance(email, str) else None


def _call(run: Run, step: RunAction | Identify, arguments: dict[str, Any]) -> Call:
    state = run.context.state
    return Call.to(
        run.program.shop,
        step.action,
        arguments=arguments,
        conversation_id=state.sender_id,
        customer_id=state.customer_id,
        language=run.context.language,
    )
