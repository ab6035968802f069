"""A Python action's calls to the HTTP actions of bot.yaml, so that it can join several or reshape their results."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from xiaoer.actions.calls import Call, Caller, Outcome
from xiaoer.actions.config import ActionSet
from xiaoer.actions.runner import owned
from xiaoer.base.logs import BotFault


class Unanswered(Exception):
    """It ends the Python action, with this outcome."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


@dataclass(eq=False, repr=False)
class InnerCalls:
    shop: Callable[[], ActionSet]
    http: Caller
    outer: Call
    key: str | None
    deadline: float
    refusal: Callable[[str, str], Exception]  # given a code and a message
    writes_done: int = 0

    def __call__(self, name: str, /, **arguments: Any) -> Any:
        shop, outer = self.shop(), self.outer
        action = shop.actions.get(name)
        if action is None or action.python:
            raise BotFault(f"bot.yaml has no HTTP action `{name}`")
        if action.writes and not outer.action.writes:
            raise BotFault(f"`{name}` writes, so `{outer.name}` needs `writes=True` to call it")
        asker = outer.model_dump(include={"conversation_id", "customer_id", "language"})
        outcome = self._send(Call.to(shop, name, arguments=arguments, **asker))
        if outcome.kind == "done":
            self.writes_done += action.writes
            return outcome.result
        if self.writes_done or (outcome.kind == "unknown" and action.writes):  # half done is not "nothing happened"
            raise Unanswered(Outcome("unknown"))
        if outcome.kind == "refused" or (outcome.code == "not_found" and not outer.action.writes):
            raise self.refusal(outcome.code, outcome.message)
        raise Unanswered(Outcome("failed", code=outcome.code, message=outcome.message, status=outcome.status))

    def _send(self, call: Call) -> Outcome:
        if (left := self.deadline - time.monotonic()) <= 0:
            return Outcome("failed")
        # Each write of one attempt has a key of its own, and the same one on every try.
        key = (f"{self.key}-{self.writes_done}" if self.writes_done else self.key) if call.action.writes else None
        outcome = self.http(call, key=key, seconds_left=left)
        return owned(outcome, call.action.owner, call.customer_id or "\0") if call.action.owner else outcome
