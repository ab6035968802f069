"""Sets a task aside as a case: for a supervisor's approval, for an event, or for a time."""

from dataclasses import dataclass
from typing import Any

from xiaoer.base import exact_json
from xiaoer.base.logs import BotFault
from xiaoer.base.text import clip
from xiaoer.desk.requests import Requests
from xiaoer.desk.summary import phrase
from xiaoer.dialogue import payloads
from xiaoer.dialogue.cases import Approval, Parked, Waiting
from xiaoer.dialogue.ports import Voice
from xiaoer.flows.definitions import ForEvent, RunAction, Wait
from xiaoer.flows.run import Run
from xiaoer.language.translations import in_language
from xiaoer.templating.templates import evaluate, render_text

APPROVAL_LASTS = 7 * 86400
_MOST_PARKED = 20
_ASK_BYTES = 600


@dataclass(eq=False, repr=False)
class Parking:
    voice: Voice
    requests: Requests

    def wait(self, run: Run, step: Wait) -> bool:
        if run.earlier and run.earlier.kept:  # a recheck does not wait again
            return pass_wait(run, step, run.earlier.kept[0])
        event, seconds = (step.wait.event, step.wait.timeout) if isinstance(step.wait, ForEvent) else (None, step.wait)
        run.context.state.cases.append(Waiting(kind="wait", event=event, **_parked(run, seconds)))
        return False

    def holds_back(self, run: Run, step: RunAction, arguments: dict[str, Any]) -> bool:
        """True if the write must wait. An approval is good only for the values and the words that staff saw."""
        if step.approval is None or not evaluate(step.approval.condition, run.scope()):
            return False
        ask, given = _ask(run, step, arguments), run.approval
        if given and (given.action, given.arguments, given.ask) == (step.action, arguments, ask):
            return False
        context, language = run.context, self.requests.staff_language
        case = Approval(
            kind="approval",
            action=step.action,
            arguments=arguments,
            ask=ask,
            about=about(run),
            **_parked(run, APPROVAL_LASTS),
        )
        context.state.cases.append(case)
        self.voice.say(context, "approval_needed", [self.voice.button(context, "withdraw", payloads.withdraw(case.id))])
        values = {"ask": in_language(ask, language), "conversation": context.state.sender_id}
        self.requests.messenger.notify(context, phrase(self.voice, context, language, "approval_for_staff", **values))
        return True


def pass_wait(run: Run, step: Wait, data: Any) -> bool:
    """No correction goes back past it, since its event will not come twice."""
    if step.save:
        run.assign(step.save, data)
    run.note(kept=[data if step.save else None])
    run.lock_answers()
    run.advance()
    return True


def _parked(run: Run, seconds: float) -> dict[str, Any]:
    context = run.context
    if sum(isinstance(case, Parked) for case in context.state.cases) >= _MOST_PARKED:
        raise BotFault(f"{run.place}: {_MOST_PARKED} tasks of this conversation are waiting already")
    until = context.now + seconds
    return {
        **context.case_fields(),
        "task": run.task,
        "origin": context.state.origin,
        "due_at": until,
        "expires_at": until,
    }


def about(run: Run) -> str:
    slots = run.program.slots
    return ", ".join(str(value) for name, value in run.task.slots.items() if name in slots and slots[name].object)[:200]


def _ask(run: Run, step: RunAction, arguments: dict[str, Any]) -> str | dict[str, str]:
    text = step.approval.ask if step.approval else None
    if text is None:
        return clip(f"{step.action} {exact_json.dumps(arguments)}", _ASK_BYTES)
    if isinstance(text, str):
        return clip(render_text(text, run.context.language, run.scope()), _ASK_BYTES)
    return {language: clip(render_text(text, language, run.scope()), _ASK_BYTES) for language in text}
