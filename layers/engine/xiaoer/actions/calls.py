"""A call to the shop, frozen so that it can be sent again unchanged, and how it can end."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, Protocol

from pydantic import BaseModel, Field

from xiaoer.actions.config import Action, ActionSet, Backend
from xiaoer.base import exact_json
from xiaoer.base.formats import Since
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.trace import ActionRecord

_RECORDED_RESULT_BYTES = 8000


class Call(BaseModel):
    """It holds `${NAME}` references, never their values, because an attempt stores it."""

    name: str
    action: Action
    backend: Backend | None = None
    arguments: dict[str, Any] = {}
    conversation_id: str
    customer_id: str | None = None
    language: str = "en"
    settling: Annotated["Call | None", Since(2)] = None  # the action's settling read, less its arguments
    is_recheck: bool = Field(False, exclude=True)
    turn: Any = Field(None, exclude=True, repr=False)  # the TurnContext that a Python action's `reply` adds to

    def during(self, context: TurnContext) -> "Call":
        return self.model_copy(update={"turn": context})

    @classmethod
    def to(cls, actions: ActionSet, name: str, **details: Any) -> "Call":
        action = actions.actions[name]
        backend = actions.backends.get(action.backend or "")
        settling = cls.to(actions, action.settle.action, **{**details, "arguments": {}}) if action.settle else None
        return cls(name=name, action=action, backend=backend, settling=settling, **details)

    def reading(self, key: str) -> str | None:
        """One of the expressions that read a 2xx answer."""
        return getattr(self.action, key) or getattr(self.backend, key, None)

    @property
    def can_be_repeated(self) -> bool:
        return self.action.idempotent and (self.backend is None or self.backend.idempotent)

    def record(self, outcome: "Outcome") -> ActionRecord:
        """What is kept with the turn, so that it can be inspected, and replayed without the shop."""
        entry: ActionRecord = {"action": self.name, "arguments": self.arguments, "outcome": outcome.kind}
        if self.action.owner and self.customer_id is None and not self.action.writes:
            entry["unsent"] = True
        if outcome.kind != "done":
            entry["code"] = outcome.code
            if outcome.message:  # `on_error` may quote it, and the status
                entry["message"] = outcome.message[:500]
            if outcome.status:
                entry["status"] = outcome.status
        elif len(exact_json.dumps(outcome.result).encode()) <= _RECORDED_RESULT_BYTES:
            entry["result"] = outcome.result
        return entry


@dataclass(frozen=True)
class Outcome:
    """
    done:    it worked.
    refused: the shop looked at the request and said no.
    failed:  this try did nothing, which says nothing about an earlier try (no connection, 401, 429, `not_tried`).
    unknown: it may have worked.
    missing: the Python action no longer exists.
    """

    kind: Literal["done", "refused", "failed", "unknown", "missing"]
    result: Any = None
    code: str = "unavailable"
    message: str = ""
    status: int | None = None

    @property
    def error(self) -> dict[str, Any]:
        """What `on_error` sees."""
        return {"code": self.code, "message": self.message, "status": self.status, "body": self.result}


NOT_FOUND = Outcome("refused", code="not_found", status=404)


class Caller(Protocol):
    def __call__(self, call: Call, *, key: str | None, seconds_left: float) -> Outcome: ...
