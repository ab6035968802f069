"""Sends an open attempt's request, and decides what the answer proves."""

from dataclasses import dataclass
from typing import Literal

from xiaoer.actions.calls import Call, Outcome
from xiaoer.actions.runner import ActionRunner
from xiaoer.base.logs import BotFault, log_failure
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.tasks import Attempt, WriteInDoubt
from xiaoer.flows.photos import with_links
from xiaoer.templating.templates import evaluate, render_value

GIVE_UP_AFTER = 23 * 3600  # backends commonly forget an idempotency key after 24 hours
_FIRST_WAIT, _LONGEST_WAIT = 15, 1800
_LOOK_FOR = 180  # how long a settling read looks for a write that cannot be sent again, before staff are called


@dataclass(frozen=True)
class Settlement:
    verdict: Literal["settled", "checking", "staff"]
    outcome: Outcome


def try_attempt(runner: ActionRunner, context: TurnContext, attempt: Attempt, *, first_try: bool) -> Settlement:
    """`first_try` is known only to the worker that stored the attempt: after a crash, it may have been sent."""
    call = Call.model_validate(attempt.request).during(context)
    is_too_old = context.now - attempt.opened_at >= GIVE_UP_AFTER
    if not first_try and (proof := _proof(runner, context, call, attempt.key)):
        return Settlement("settled", proof)
    outcome = Outcome("unknown")
    if first_try or (call.can_be_repeated and not is_too_old):
        outcome = runner.write(with_links(call, attempt.links), attempt.key, context.progress.seconds_left())
        context.turn.trace.setdefault("actions", []).append(call.record(outcome))
        if outcome.kind == "done" or (first_try and outcome.kind != "unknown"):
            return Settlement("settled", outcome)
        # Even after a refusal, which may be the backend's answer to an earlier try that has only now gone through.
        proof = _proof(runner, context, call, attempt.key)
        if proof or outcome.kind == "refused":
            return Settlement("settled", proof or outcome)
    may_yet_show = call.settling is not None and context.now - attempt.opened_at < _LOOK_FOR
    if outcome.kind == "missing" or is_too_old or not (call.can_be_repeated or may_yet_show):
        return Settlement("staff", outcome)
    wait = min(_FIRST_WAIT * 2 ** min(attempt.tries, 10), _LONGEST_WAIT)
    attempt.next_try_at = min(context.now + wait, attempt.opened_at + GIVE_UP_AFTER)
    attempt.tries += 1
    return Settlement("checking", outcome)


def _proof(runner: ActionRunner, context: TurnContext, write: Call, key: str) -> Outcome | None:
    """A read can prove that a write was done, and never that it was not: the request may still be running."""
    settle = write.action.settle
    if settle is None or write.settling is None:
        return None
    scope = {**write.arguments, "idempotency_key": key, "customer": {"id": write.customer_id}}
    try:
        read = write.settling.model_copy(update={"arguments": render_value(settle.arguments, scope)}).during(context)
        found = runner.read(read, context.progress.seconds_left())
        context.turn.trace.setdefault("actions", []).append(read.record(found))
        scope["found"] = found.result
        if found.kind == "done" and evaluate(settle.condition, scope):
            return Outcome("done", evaluate(settle.result, scope) if settle.result else None)
    except BotFault as fault:
        log_failure("settling read has another shape", fault, action=write.name)
    return None


def in_doubt(attempt: Attempt) -> WriteInDoubt:
    call = Call.model_validate(attempt.request)
    return WriteInDoubt(
        key=attempt.key, sections=attempt.sections, action=call.name, arguments=call.arguments, since=attempt.opened_at
    )
