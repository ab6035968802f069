"""Sends an open attempt's request, and decides what the answer proves."""

from dataclasses import dataclass
from typing import Literal

from xiaoer.actions.calls import Call, Outcome
from xiaoer.actions.runner import ActionRunner
from xiaoer.base import exact_json
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.tasks import Attempt

GIVE_UP_AFTER = 23 * 3600  # backends commonly forget an idempotency key after 24 hours
_FIRST_WAIT, _LONGEST_WAIT = 15, 1800


@dataclass(frozen=True)
class Settlement:
    verdict: Literal["settled", "checking", "staff"]
    outcome: Outcome


def try_attempt(runner: ActionRunner, context: TurnContext, attempt: Attempt, *, first_try: bool) -> Settlement:
    """`first_try` is known only to the worker that stored the attempt: after a crash, it may have been sent."""
    call = Call.model_validate(attempt.request).during(context)
    if not first_try and (not call.can_be_repeated or context.now - attempt.opened_at >= GIVE_UP_AFTER):
        return Settlement("staff", Outcome("unknown"))
    outcome = runner.write(call, attempt.key, context.progress.seconds_left())
    context.turn.trace.setdefault("actions", []).append(call.record(outcome))
    if outcome.kind in ("done", "refused") or (first_try and outcome.kind != "unknown"):
        return Settlement("settled", outcome)
    if outcome.kind == "missing" or not call.can_be_repeated:
        return Settlement("staff", outcome)
    wait = min(_FIRST_WAIT * 2 ** min(attempt.tries, 10), _LONGEST_WAIT)
    attempt.next_try_at = min(context.now + wait, attempt.opened_at + GIVE_UP_AFTER)
    attempt.tries += 1
    return Settlement("checking", outcome)


def note_for_staff(attempt: Attempt) -> str:
    call = Call.model_validate(attempt.request)
    arguments = exact_json.dumps(call.arguments)
    return f"check whether `{call.name}` went through (Idempotency-Key {attempt.key}): {arguments}"
