"""Runs the chain for a turn: the workflow gathers, and LlmCall answers here, under the turn's lease."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from xiaoer.base import clock
from xiaoer.base.logs import log_failure
from xiaoer.base.text import clip
from xiaoer.chain.bounds import carried_size
from xiaoer.chain.config import ChainSettings
from xiaoer.chain.context import ChainRequest, ChatContext
from xiaoer.chain.failure import ChainFailed
from xiaoer.chain.handlers.llm_call import LlmCall
from xiaoer.chain.handlers.rag import Rag
from xiaoer.chain.in_process import InProcessWorkflow
from xiaoer.chain.stages import LAST_ORDER, Handler, StageReport, in_order, reports_in, workflow_input
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import BotMessage

_BUILT_IN = "xiaoer.chain.handlers."
_CARRIED_BYTES = 32 * 1024
_NOTE_BYTES = 300  # the trace is stored with the turn


class Workflow(Protocol):
    def run(self, payload: dict[str, Any], seconds: float) -> dict[str, Any] | None:
        """None if the workflow failed or ran out of time."""


@dataclass(eq=False, repr=False)
class Chain:
    settings: ChainSettings
    handlers: Callable[[], Sequence[Handler]]  # loading them imports the bot's extensions.py
    workflow: Workflow
    llm_call: LlmCall

    def has_model(self, agent: str) -> bool:
        return self.llm_call.models.is_on(self.settings.agent(agent).model)

    def answer(
        self,
        turn: TurnContext,
        agent: str,
        question: str,
        *,
        documents: Sequence[str] = (),
        purpose: Literal["answer", "chitchat"] = "answer",
    ) -> list[BotMessage] | None:
        """None if there is no answer. No messages, if the model's reply tools have said it all."""
        request = ChainRequest(
            agent_id=agent,
            conversation_id=turn.state.sender_id,
            message_id=turn.turn.message_id,
            user_id=turn.state.customer_id,
            session_id=turn.turn.session_id,
            language=turn.language,
            question=question,
            purpose=purpose,
            documents=list(documents),
            focused_object=turn.state.focused_object,
            has_model=self.has_model(agent),
            retrieval=turn.retrieval,
        )
        context = self._gather(turn, request)
        if context.reply:
            return [BotMessage(text=context.reply)]
        report = StageReport(stage="LlmCall", order=LAST_ORDER, started_at=clock.now())
        answer = self.llm_call.answer(turn, context)
        report.ms = round((clock.now() - report.started_at) * 1000)
        report.status, report.contribution.notes = "failed" if answer.failed else "ok", answer.notes
        turn.turn.trace["stages"][-1] = _traced(turn, report)
        return answer.messages

    def _gather(self, turn: TurnContext, request: ChainRequest) -> ChatContext:
        handlers = in_order(self.handlers())
        only_quotes = not request.has_model and all(type(each).__module__.startswith(_BUILT_IN) for each in handlers)
        # With no model and no handler of the bot's own, nothing would read what any stage but Rag gathers.
        wanted = [handler for handler in handlers if isinstance(handler, Rag) or not only_quotes]
        verdicts = [(handler, _applies(handler, request)) for handler in wanted]
        needed = [handler for handler, applies in verdicts if applies is not False]
        invoked = [handler for handler, applies in verdicts if applies]
        if not only_quotes and carried_size(request) > _CARRIED_BYTES:
            request.retrieval = None  # Rag searches again, and cuts what it finds to fit the workflow's payload
        workflow = InProcessWorkflow(self.handlers) if only_quotes else self.workflow
        output = workflow.run(workflow_input(request, invoked), turn.progress.seconds_left())
        reports = {report.stage: report for report in (reports_in(output["gathered"]) if output else ())}
        trace = {h.name: {"stage": h.name, "order": h.order, "status": "skipped", "ms": 0} for h in handlers}
        trace |= {name: _traced(turn, report) for name, report in reports.items()}
        last = {"stage": "LlmCall", "order": LAST_ORDER, "status": "skipped", "ms": 0}
        turn.turn.trace["stages"] = [*trace.values(), last]
        for handler in needed:
            status = reports[handler.name].status if handler.name in reports else "failed"  # lost, or not invoked
            trace[handler.name]["status"] = status
            if status == "stopped":
                break
            if handler.required and status != "ok":
                raise ChainFailed(handler.name)
        return ChatContext.gather(request, (report.contribution for report in reports.values()))


def _applies(handler: Handler, request: ChainRequest) -> bool | None:
    """None if it cannot say, which is a failure of that stage alone."""
    try:
        return bool(handler.applies(request))
    except Exception as error:
        log_failure("stage failed", error, stage=handler.name)
        return None


def _traced(turn: TurnContext, report: StageReport) -> dict[str, Any]:
    start_ms = max(round((report.started_at - turn.turn.at) * 1000), 0)
    remarks = {"cut": report.cut, "notes": [clip(note, _NOTE_BYTES) for note in report.contribution.notes]}
    entry = report.model_dump(include={"stage", "order", "status", "ms"})
    return {**entry, "start_ms": start_ms, **{name: lines[:10] for name, lines in remarks.items() if lines}}
