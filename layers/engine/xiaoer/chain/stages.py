"""The stages before LlmCall: how they are grouped into waves, and how one invocation runs its group."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, ClassVar, Literal

from pydantic import BaseModel

from xiaoer.base import clock, exact_json
from xiaoer.base.correlation import correlated, with_correlation
from xiaoer.base.logs import log_failure, logger
from xiaoer.base.secrets import Secrets
from xiaoer.chain.bounds import PAYLOAD_BYTES, REPORT_BYTES, carried_size, fit
from xiaoer.chain.context import ChainRequest, ChatContext, Contribution

LAST_ORDER = 80  # LlmCall's
LONGEST_STAGE = 7  # seconds; the workflow gives an invocation 8


class Handler(ABC):
    """
    A stage of the chain, which gathers what is needed to answer an open question. Subclass it in extensions.py.
    It runs after the stages of a lower `order`, which is from 1 to 79.

    Example:
        class NoLegalAdvice(Handler):
            order = 25

            def handle(self, context: ChatContext) -> Contribution | None:
                return Contribution(reply="Please ask our staff.") if "lawsuit" in context.question else None
    """

    order: ClassVar[int]
    parallel: ClassVar[bool] = False  # it needs nothing from its neighbours, and they nothing from it
    required: ClassVar[bool] = True  # if it fails, the question goes unanswered
    timeout: ClassVar[float] = LONGEST_STAGE
    shares: ClassVar[int] = 1  # of the room in the workflow's payload
    secret: Secrets  # a custom handler's is set when it is loaded

    @property
    def name(self) -> str:
        return type(self).__name__

    def applies(self, request: ChainRequest) -> bool:
        """Asked in the turn's function. A stage with nothing to do is not invoked."""
        return True

    @abstractmethod
    def handle(self, context: ChatContext) -> Contribution | None: ...


class StageReport(BaseModel):
    stage: str
    order: int
    status: Literal["ok", "stopped", "failed", "timeout"] = "ok"
    started_at: float
    ms: int = 0
    cut: list[str] = []
    contribution: Contribution = Contribution()


def in_order(handlers: Iterable[Handler]) -> list[Handler]:
    return sorted(handlers, key=lambda handler: (handler.order, handler.name))


def waves(handlers: Iterable[Handler]) -> list[list[list[str]]]:
    """Each wave is a list of invocations that run at once. Neighbouring serial stages share one."""
    runs = [(parallel, [h.name for h in run]) for parallel, run in groupby(in_order(handlers), lambda h: h.parallel)]
    return [[[name] for name in names] if parallel else [names] for parallel, names in runs]


def workflow_input(request: ChainRequest, handlers: Sequence[Handler]) -> dict[str, Any]:
    waiting: dict[str, Any] = {}
    for wave in reversed(waves(handlers)):
        waiting = {"wave": wave, "after": waiting}
    return {"request": request.model_dump(), "waiting": waiting, "gathered": {}}


def reports_in(gathered: dict[str, Any]) -> list[StageReport]:
    """The workflow cannot join lists, so it nests each wave's results around those before."""
    reports: list[StageReport] = []
    while gathered:
        for result in gathered["wave"]:
            reports += map(StageReport.model_validate, exact_json.loads(result["reports"]))
        gathered = gathered["before"]
    return sorted(reports, key=lambda report: (report.order, report.stage))


@dataclass(eq=False, repr=False)
class StageRunner:
    handlers: Sequence[Handler]

    def run(self, event: dict[str, Any]) -> dict[str, Any]:
        request = ChainRequest.model_validate(event["request"])
        with correlated(request.conversation_id, request.message_id):
            return self._run(request, event["stages"], reports_in(event["gathered"]))

    def _run(self, request: ChainRequest, names: Sequence[str], earlier: Sequence[StageReport]) -> dict[str, Any]:
        reports: list[StageReport] = []
        stop = False
        for handler in (handler for name in names for handler in self.handlers if handler.name == name):
            done = [*earlier, *reports]
            context = ChatContext.gather(request, (report.contribution for report in done))
            if stop or context.reply:
                break
            reports.append(report := _run_stage(handler, context, self._allowance(handler, request, done)))
            stop = report.status == "stopped" or (handler.required and report.status != "ok")
        # A string, so that exact decimals survive the workflow's own JSON.
        return {"stop": stop, "reports": exact_json.dumps([r.model_dump(exclude_defaults=True) for r in reports])}

    def _allowance(self, handler: Handler, request: ChainRequest, done: Sequence[StageReport]) -> int:
        """The room that the earlier stages left, shared among all that may still run."""
        used = sum(carried_size(report.contribution.model_dump(exclude_defaults=True)) for report in done)
        room = PAYLOAD_BYTES - carried_size(request) - used - len(self.handlers) * REPORT_BYTES
        ran = {report.stage for report in done}
        return room * handler.shares // sum(other.shares for other in self.handlers if other.name not in ran)


def _run_stage(handler: Handler, context: ChatContext, allowance: int) -> StageReport:
    report = StageReport(stage=handler.name, order=handler.order, started_at=clock.now())
    outcome: SimpleQueue[tuple[Contribution, list[str]] | None] = SimpleQueue()

    def work() -> None:
        try:
            outcome.put(fit(handler.handle(context) or Contribution(), allowance))
        except Exception as error:
            log_failure("stage failed", error, stage=handler.name)
            outcome.put(None)

    # On a thread, so that one that hangs does not take its neighbours with it.
    Thread(target=with_correlation(work), daemon=True).start()
    try:
        fitted = outcome.get(timeout=handler.timeout)
    except Empty:
        logger.error("stage timed out", extra={"stage": handler.name})
        report.status = "timeout"
    else:
        report.contribution, report.cut = fitted or (Contribution(), [])
        report.status = "failed" if fitted is None else "stopped" if report.contribution.reply else "ok"
    report.ms = round((clock.now() - report.started_at) * 1000)
    return report
