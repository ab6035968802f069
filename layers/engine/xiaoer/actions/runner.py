from dataclasses import dataclass, replace
from typing import Any

from xiaoer.actions.calls import NOT_FOUND, Call, Caller, Outcome
from xiaoer.base import exact_json
from xiaoer.base.logs import logger

MAX_RESULT_BYTES = 64 * 1024  # results are kept in the conversation's state
_SHORTEST_CALL = 0.5


@dataclass(eq=False, repr=False)
class ActionRunner:
    """Every call to the shop passes through here, so `owner` holds for flows, intents and agents alike."""

    http: Caller
    python: Caller

    def read(self, call: Call, seconds_left: float) -> Outcome:
        if call.action.writes:
            raise ValueError(f"{call.name} writes, so it needs an attempt")
        if call.action.owner and call.customer_id is None:
            return NOT_FOUND
        outcome = self._send(call, None, seconds_left)
        if call.action.owner:
            outcome = owned(outcome, call.action.owner, str(call.customer_id))
        return Outcome("failed") if _too_large(call, outcome) else outcome

    def write(self, call: Call, key: str, seconds_left: float) -> Outcome:
        outcome = self._send(call, key, seconds_left)
        return replace(outcome, result=None) if _too_large(call, outcome) else outcome

    def _send(self, call: Call, key: str | None, seconds_left: float) -> Outcome:
        if seconds_left < _SHORTEST_CALL:
            return Outcome("failed")
        return (self.python if call.action.python else self.http)(call, key=key, seconds_left=seconds_left)


def owned(outcome: Outcome, field: str, customer_id: str) -> Outcome:
    """Someone else's record looks exactly like one that does not exist."""
    if outcome.kind != "done":
        return outcome if outcome.code == "unavailable" else NOT_FOUND
    if isinstance(outcome.result, list):
        return replace(outcome, result=[record for record in outcome.result if _owner(record, field) == customer_id])
    return outcome if _owner(outcome.result, field) == customer_id else NOT_FOUND


def _owner(record: Any, field: str) -> str | None:
    for key in field.split("."):
        record = record.get(key) if isinstance(record, dict) else None
    return None if record is None else str(record)


def _too_large(call: Call, outcome: Outcome) -> bool:
    size = len(exact_json.dumps(outcome.result).encode())
    if size > MAX_RESULT_BYTES:
        logger.error("action's result is too large", extra={"action": call.name, "bytes": size})
    return size > MAX_RESULT_BYTES
