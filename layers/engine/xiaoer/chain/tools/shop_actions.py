"""The bot's read-only actions, as a model's tools. They pass the same runner as a flow's, so `owner` holds."""

from dataclasses import dataclass
from typing import Any

from xiaoer.actions.calls import Call
from xiaoer.actions.config import ActionSet
from xiaoer.actions.runner import ActionRunner
from xiaoer.base import exact_json
from xiaoer.chain.tools import takes
from xiaoer.dialogue.context import TurnContext
from xiaoer.llm.tool_loop import ToolFailed, ToolRefused
from xiaoer.templating.templates import names_in_template

_RECORDED_CALLS = 8  # each may keep 8 KB with the turn


@dataclass(eq=False, repr=False)
class ShopActions:
    shop: ActionSet
    runner: ActionRunner

    def describe(self, name: str) -> tuple[str, dict[str, Any]]:
        action = self.shop.actions[name]
        description = action.description or name.replace("_", " ")
        if action.parameters is not None:
            return description, {"type": "object", "additionalProperties": False, **action.parameters}
        names = sorted(names_in_template(action.route[1]) - {"customer"})
        return description, takes(*names, **{name: {"type": "string"} for name in names})

    def call(self, turn: TurnContext, name: str, arguments: dict[str, Any], seconds: float) -> str:
        if "customer" in arguments:  # in a path, it would stand in for the authenticated one
            raise ToolRefused("`customer` cannot be given.")
        state = turn.state
        call = Call.to(
            self.shop,
            name,
            arguments=arguments,
            conversation_id=state.sender_id,
            customer_id=state.customer_id,
            language=turn.language,
        )
        outcome = self.runner.read(call.during(turn), seconds)
        if len(turn.turn.trace.get("actions", ())) < _RECORDED_CALLS:
            turn.turn.trace.setdefault("actions", []).append(call.record(outcome))
        if outcome.kind != "done":
            unknown = call.action.owner and state.customer_id is None
            raise ToolFailed("the customer has not signed in or been identified." if unknown else outcome.code)
        return exact_json.dumps(outcome.result)
