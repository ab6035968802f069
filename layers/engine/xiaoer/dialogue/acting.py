from collections.abc import Iterator
from contextlib import contextmanager

from xiaoer.dialogue.cases import Parked
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.tasks import Attempt

_WHO = ("authenticated_id", "identified_id", "identified_email", "email")
_VIEW = ("focused_object", "in_view")


@contextmanager
def as_customer_of(holder: Attempt | Parked, state: DialogueState) -> Iterator[None]:
    """A task goes on as the customer who began it, though their session may have closed, or another's begun."""
    is_present = state.is_present(holder)
    kept = {name: getattr(state, name) for name in (*_WHO, *(_VIEW if state.active_task or not is_present else ()))}
    if not is_present:
        state.authenticated_id, state.email = holder.authenticated_id, None
    state.identified_id, state.identified_email = holder.customer_id, holder.customer_email
    try:
        yield
    finally:
        has_more_to_ask = any(task and task.id == holder.task.id for task in (state.active_task, *state.paused_tasks))
        if is_present and has_more_to_ask and not (kept["authenticated_id"] or kept["identified_id"]):
            del kept["identified_id"], kept["identified_email"]  # it could not finish for nobody
        for name, value in kept.items():
            setattr(state, name, value)
