from collections.abc import Callable
from dataclasses import dataclass

from xiaoer.dialogue.state import DialogueState, Session

_REMEMBERED_IDS = 10


@dataclass(eq=False, repr=False)
class Sessions:
    timeout: float
    new_id: Callable[[], str]

    def expires_at(self, state: DialogueState) -> float | None:
        # Idleness counts in whole seconds, so exactly the timeout is not yet "more than" it.
        return state.session.last_activity_at + self.timeout + 1 if state.session else None

    def admit(self, state: DialogueState, customer_id: str | None, now: float) -> None:
        """A guest who signs in carries on. Someone else inherits nothing, even from a session that has closed."""
        before = [state.customer_id] if state.customer_id else state.customers if customer_id else []
        if customer_id != state.authenticated_id and any(known != customer_id for known in before):
            self.close(state, now)
            state.earlier_ids = state.customers[-_REMEMBERED_IDS:]
            state.lapsed_flow = state.email = state.preferred_channel = None
        state.authenticated_id = customer_id

    def prepare(self, state: DialogueState, now: float) -> None:
        self.close_if_idle(state, now)
        if state.session:
            state.session.last_activity_at = now
        else:
            state.session = Session(id=self.new_id(), started_at=now, last_activity_at=now)

    def close_if_idle(self, state: DialogueState, now: float) -> None:
        expiry = self.expires_at(state)
        if expiry is not None and now >= expiry:
            self.close(state, now)

    def close(self, state: DialogueState, now: float) -> None:
        if state.session:
            state.closed_sessions.append(state.session.model_copy(update={"closed_at": now}))
        state.lapsed_flow = state.open_task.flow if state.open_task else None
        state.session = state.active_task = state.active_system_flow = state.focused_object = None
        state.paused_tasks, state.options, state.earlier_cards, state.recent = [], [], [], []
        state.in_view, state.afterwards = [], []
        state.earlier_ids = [known for known in state.customers if known != state.authenticated_id][-_REMEMBERED_IDS:]
        state.photos = []
        state.identified_id = state.identified_email = None
        state.failures = state.identify_failures = 0
