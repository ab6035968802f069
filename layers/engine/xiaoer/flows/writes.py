"""The way to a write: the question, the yes, the recheck, and the attempt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from xiaoer.base.formats import format_of
from xiaoer.base.ids import digest
from xiaoer.dialogue import payloads, seen
from xiaoer.dialogue.handoff import HandoffDesk
from xiaoer.dialogue.ports import Voice
from xiaoer.dialogue.tasks import Attempt, Change, Consent, Task, Visit
from xiaoer.flows.definitions import Confirm, RunAction
from xiaoer.flows.parking import Parking, about
from xiaoer.flows.photos import Linker, links_for
from xiaoer.flows.recheck import Recheck
from xiaoer.flows.run import Run
from xiaoer.templating.templates import render_text, render_value

_FIRST_RETRY_AFTER = 10
_MOST_RECHECKS = 3


class NotNow(Exception):
    """Another write is open, or the shop cannot be reached, and the task can wait."""


class Sections(Protocol):
    def look(self, names: Sequence[str], conversation_id: str, seconds_left: float) -> dict[str, str] | None:
        """The key of each section's latest attempt, or None while another conversation's is open."""


@dataclass(eq=False, repr=False)
class Writes:
    """Each method returns whether the flow goes on in this turn."""

    voice: Voice
    desk: HandoffDesk
    parking: Parking
    sections: Sections
    deliveries: seen.Deliveries | None
    link: Linker

    def confirm(self, run: Run, step: Confirm) -> bool:
        context, task, write = run.context, run.task, _write_after_confirm(run)
        if write and context.state.open_write:
            return self._refuse_second_write(run)
        if not write and run.earlier and run.earlier.shown == digest(_question(run, step, context.language), 8):
            return _pass_question(run, run.earlier)
        arguments = render_value(write.arguments, run.scope()) if write else {}
        if write and _is_upheld(run, step, arguments):
            return self._write_agreed(run, write, arguments)
        if write and task.rechecks >= _MOST_RECHECKS:
            self.desk.hand_over(context, "the details changed after each yes, and nothing was written")
            run.finish()
            return True
        if run.recheck:
            context.language = run.recheck.language
            self.voice.say(context, "details_changed")
        self._ask(run, step, arguments)
        return False

    def grant(self, run: Run) -> bool:
        task, consent = run.task, run.task.consent
        assert consent is not None
        if not seen.was_seen(run.context, consent, self.deliveries):
            self.voice.say(run.context, "confirm_again")
            return True
        if _write_after_confirm(run):
            return self.begin_recheck(run)
        task.consent = None
        language = consent.language or run.context.language
        return _pass_question(run, Visit(at=run.position, language=language, shown=consent.question))

    def write_unasked(self, run: Run, step: RunAction, arguments: dict[str, Any]) -> bool:
        if not step.unconfirmed:  # the compiler refuses this
            raise PermissionError(f"{run.place} writes without consent")
        if run.recheck is None:
            return self.begin_recheck(run)
        return not self.parking.holds_back(run, step, arguments) and self._open_attempt(run, step, arguments)

    def abandon_recheck(self, run: Run) -> bool:
        """The shop cannot be reached. The task is put back as it was, so the same question can be answered again."""
        recheck, context = run.recheck, run.context
        assert recheck is not None
        if run.can_be_put_off:
            raise NotNow
        for name in Task.model_fields:
            setattr(run.task, name, getattr(recheck.before, name))
        del context.turn.messages[recheck.said :], context.turn.sends[recheck.sent :]
        run.recheck, context.language = None, recheck.language
        self.voice.say(context, "recheck_failed")
        if not (run.task.consent and isinstance(run.step, Confirm)):
            run.finish()
            return True
        self._ask(run, run.step, run.task.consent.arguments)
        run.task.consent.prompted_by = None  # they have seen it and agreed, so the same word again is no double tap
        return False

    def _write_agreed(self, run: Run, write: RunAction, arguments: dict[str, Any]) -> bool:
        """A task that awaits approval keeps its consent, so that both are spent together, after one more recheck."""
        assert run.recheck and run.recheck.before.consent
        run.context.language = run.recheck.language
        if self.parking.holds_back(run, write, arguments):
            run.task.consent = run.recheck.before.consent.model_copy(update={"arguments": arguments})
            return False
        run.advance()
        return self._open_attempt(run, write, arguments)

    def _ask(self, run: Run, step: Confirm, arguments: dict[str, Any]) -> None:
        context, task = run.context, run.task
        if task.consent is None or task.consent.arguments != arguments:
            task.consent = Consent(id=context.new_id()[:12], message_id=context.turn.message_id, arguments=arguments)
        question = _question(run, step, context.language)
        task.consent.question, task.consent.language = digest(question, 8), context.language
        seen.note_asking(context, task.consent)
        buttons = [
            self.voice.button(context, "confirm", payloads.consent(task.consent.id, granted=True)),
            self.voice.button(context, "refuse", payloads.consent(task.consent.id, granted=False)),
        ]
        context.say(question, buttons)

    def begin_recheck(self, run: Run) -> bool:
        """The sections are looked at before the shop is, so a write that slips in between fails this turn's commit."""
        context, task, state, turn = run.context, run.task, run.context.state, run.context.turn
        if state.open_write:
            return self._refuse_second_write(run)
        sections = self.sections.look(_section_names(run), state.sender_id, context.progress.seconds_left())
        if sections is None:
            return self._refuse_second_write(run)
        before, position, steps = task.model_copy(deep=True), run.position, len(turn.trace.get("steps", ()))
        visits = run.rewind()
        said, sent = len(turn.messages), len(turn.sends)
        run.recheck = Recheck(before, position, context.language, sections, visits, said, sent, steps)
        task.rechecks += 1
        return True

    def _open_attempt(self, run: Run, step: RunAction, arguments: dict[str, Any]) -> bool:
        """Nothing is sent here. The turn stops, is committed with the attempt, and is then finished."""
        context, state, recheck = run.context, run.context.state, run.recheck
        assert recheck is not None
        context.turn.trace.setdefault("steps", [])[recheck.steps :] = [run.place]
        context.language = recheck.language
        call = run.call_to(step.action, arguments)
        state.attempt = Attempt(
            key=context.new_id(),
            request=call.model_dump(exclude_defaults=True),
            request_format=format_of(call),
            links=links_for(call, self.link),
            task=run.task,
            message_id=context.turn.message_id,
            authenticated_id=state.authenticated_id,
            customer_id=state.customer_id,
            customer_email=state.customer_email,
            opened_at=context.now,
            next_try_at=context.now + _FIRST_RETRY_AFTER,
            sections=recheck.sections,
        )
        context.turn.provisional = True
        return False

    def _refuse_second_write(self, run: Run) -> bool:
        if run.can_be_put_off:
            raise NotNow
        context, handoff = run.context, run.context.state.handoff
        self.voice.say(context, "write_in_progress")
        if context.turn.input is None:  # it had waited, and nobody is here to ask for it again
            what = f"`{run.task.flow}` {about(run)}".strip()
            reason = f"{what} had waited, and was not done because an earlier write is still open"
            self.desk.hand_over(context, reason, until_handed_back=bool(handoff and handoff.until is None))
        run.finish()
        return True


def _write_after_confirm(run: Run) -> RunAction | None:
    step = run.step_at(run.frame, ahead=1)
    return step if isinstance(step, RunAction) and run.program.shop.actions[step.action].writes else None


def _question(run: Run, step: Confirm, language: str) -> str:
    return render_text(step.confirm, language, {**run.scope(), "language": language})


def _pass_question(run: Run, visit: Visit) -> bool:
    """A `confirm` that no write follows is an answer like any other."""
    run.task.trail.append(Change(visit=visit))
    run.advance()
    return True


def _is_upheld(run: Run, step: Confirm, arguments: dict[str, Any]) -> bool:
    recheck = run.recheck
    consent = recheck.before.consent if recheck and recheck.position == run.position else None
    if not (recheck and consent):
        return False
    question = digest(_question(run, step, consent.language or run.context.language), 8)
    return recheck.upholds_consent(
        same_question=consent.question in (None, question),
        same_arguments=arguments == consent.arguments,
        is_fresh=run.approval is None,
    )


def _section_names(run: Run) -> list[str]:
    """One for the customer. If nobody knows who that is, one for each order or other object that the task names."""
    if customer_id := run.context.state.customer_id:
        return [digest(["customer", customer_id], 24)]
    slots = {name: run.program.slots[name] for name in run.task.slots if name in run.program.slots}
    ids = [(slot.object, run.task.slots[name]) for name, slot in slots.items() if slot.object]
    ids = ids or [("id", run.task.slots[name]) for name, slot in slots.items() if slot.pattern]
    return sorted({digest([kind, str(value).casefold()], 24) for kind, value in ids})[:5]
