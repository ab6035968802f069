"""Runs the chain for a turn: the workflow gathers, and LlmCall answers here, under the turn's lease."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from xiaoer.chain.context import ChainRequest, ChatContext
from xiaoer.chain.handlers.llm_call import LlmCall
from xiaoer.chain.stages import Handler, reports_in, waves
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import BotMessage


class Workflow(Protocol):
    def run(self, payload: dict[str, Any], seconds: float) -> dict[str, Any] | None:
        """None if the workflow failed or ran out of time."""


class ChainFailed(Exception):
    """A required stage did not run, so nothing may be answered."""


@dataclass(frozen=True)
class Chain:
    handlers: Sequence[Handler]
    workflow: Workflow
    llm_call: LlmCall

    def answer(self, turn: TurnContext, request: ChainRequest) -> BotMessage | None:
        needed = [handler for handler in self.handlers if handler.applies(request)]
        todo: dict[str, Any] = {}
        for wave in reversed(waves(needed)):
            todo = {"wave": wave, "after": todo}
        payload = {"request": request.model_dump(), "todo": todo, "gathered": {}}
        output = self.workflow.run(payload, turn.progress.seconds_left())
        reports = reports_in(output["gathered"]) if output else []
        turn.turn.details["stages"] = [report.model_dump(exclude={"contribution"}) for report in reports]
        context = ChatContext.gather(request, (report.contribution for report in reports))
        if context.reply:
            return BotMessage(text=context.reply)
        succeeded = {report.stage for report in reports if report.status == "ok"}
        if missing := [handler.name for handler in needed if handler.required and handler.name not in succeeded]:
            raise ChainFailed(*missing)
        return self.llm_call.answer(context)
