"""
A flow that writes notes what each step took from outside it: an answer, the language, the object in view. A recheck
runs the same steps again on those notes, so that only the shop's answers can make it end differently.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from xiaoer.dialogue.tasks import Change, Visit
from xiaoer.flows import choices
from xiaoer.flows import definitions as steps
from xiaoer.flows.questions import skipped_value
from xiaoer.flows.run import Run

_OUTSIDE_NAMES = re.compile(r"\b(customer|focus|language)\b")


def noting(run: Run, step: steps.Step, take: Callable[[Run, steps.Step], bool]) -> bool:
    if not run.program.writes:
        return take(run, step)
    recheck, turn = run.recheck, run.context.turn
    run.earlier = earlier = recheck.visits.get(run.position) if recheck else None
    said = len(turn.messages) + len(turn.sends)
    with _as_it_was(run, earlier):
        names = _outside_names(run, step)
        run.visit = Visit(at=run.position, language=run.context.language, names=names)
        if isinstance(step, steps.Collect):
            goes_on = _collecting(run, step, take)
        else:
            if names or isinstance(step, steps.CallsShop | steps.Say | steps.Reply):
                run.task.trail.append(Change(visit=run.visit))
            goes_on = take(run, step)
    if recheck and len(turn.messages) + len(turn.sends) > said:
        recheck.has_reworded |= earlier is not None
        recheck.has_said_more |= earlier is None
    return goes_on


@contextmanager
def _as_it_was(run: Run, earlier: Visit | None) -> Iterator[None]:
    language = run.context.language
    if earlier:
        run.context.language, run.as_before = earlier.language, earlier.names
    try:
        yield
    finally:
        run.context.language, run.as_before = language, {}


def _outside_names(run: Run, step: steps.Step) -> dict[str, Any]:
    """Those that the step itself reads, and not the steps inside it."""
    match step:
        case steps.If():
            source = step.condition
        case steps.Each():
            source = step.each
        case steps.CallFlow():
            source = run.program.flows[step.call].guard or ""
        case steps.CallsShop():
            source = str(step.arguments)
        case steps.Confirm():  # what is written goes by the present
            source = ""
        case _:
            source = repr(step)
    return {name: run.scope()[name] for name in _OUTSIDE_NAMES.findall(source)}


def _collecting(run: Run, step: steps.Collect, take: Callable[[Run, steps.Step], bool]) -> bool:
    task, name, visit = run.task, step.collect, run.visit
    assert visit is not None
    is_first_question = name not in task.locked and (name not in task.marks or task.marks[name].stack == task.stack)
    if is_first_question and run.earlier:
        task.early[name] = _same_answer(run, step, run.earlier)
    is_the_flows_own = name in task.slots and name not in task.marks and name not in task.early
    taken = len(run.context.taken)
    goes_on = take(run, step)
    if run.recheck:
        del run.context.taken[taken:]  # they are no news
    if goes_on and is_first_question and not is_the_flows_own and name in task.slots:
        value = task.slots[name]
        if not ((step.optional or step.default is not None) and value == skipped_value(run, step)):
            visit.kept = [value]
            visit.labels = [choice.label for choice in _offered(run, step) if choice.value in _picks(step, value)]
        task.trail.append(Change(visit=visit))
    return goes_on


def _same_answer(run: Run, step: steps.Collect, earlier: Visit) -> Any:
    """A default is worked out afresh. A record that was picked is found by its label, as any field may have changed."""
    if not earlier.kept:
        return skipped_value(run, step)
    (value,) = earlier.kept
    offered, picks = _offered(run, step), _picks(step, value)
    if all(isinstance(pick, dict) for pick in picks) and len(earlier.labels) == len(picks):
        alike = [choice for choice in offered if choice.label in earlier.labels]
        if sorted(choice.label for choice in alike) == sorted(earlier.labels):
            return [choice.value for choice in alike] if step.many else alike[0].value
    return value


def _offered(run: Run, step: steps.Collect) -> list[choices.Choice]:
    return choices.offered(step, run.program.slots[step.collect], run.scope(), run.context.language) or []


def _picks(step: steps.Collect, value: Any) -> list[Any]:
    return value if step.many and isinstance(value, list) else [value]
