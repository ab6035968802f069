"""The stages before LlmCall: how they are grouped into waves, and how one invocation runs its group."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar, Literal

from pydantic import BaseModel

from xiaoer.base import exact_json
from xiaoer.base.logs import log_failure
from xiaoer.chain.context import ChainRequest, ChatContext, Contribution


class Handler(ABC):
    order: ClassVar[int]
    parallel: ClassVar[bool] = False  # it needs nothing from its neighbours, and they nothing from it
    required: ClassVar[bool] = True  # if it fails, the question goes unanswered

    @property
    def name(self) -> str:
        return type(self).__name__

    def applies(self, request: ChainRequest) -> bool:
        return True

    @abstractmethod
    def handle(self, context: ChatContext) -> Contribution | None: ...


class StageReport(BaseModel):
    stage: str
    order: int
    status: Literal["ok", "failed"] = "ok"
    ms: float = 0
    contribution: Contribution = Contribution()


def waves(handlers: Iterable[Handler]) -> list[list[list[str]]]:
    """Each wave is a list of invocations that run at once. Neighbouring serial stages share one."""
    ordered = sorted(handlers, key=lambda handler: handler.order)
    runs = [(parallel, [h.name for h in run]) for parallel, run in groupby(ordered, lambda h: h.parallel)]
    return [[[name] for name in names] if parallel else [names] for parallel, names in runs]


def reports_in(gathered: dict[str, Any]) -> list[StageReport]:
    """The workflow cannot join lists, so it nests each wave's results around those before."""
    reports: list[StageReport] = []
    while gathered:
        for result in gathered["wave"]:
            reports += map(StageReport.model_validate, exact_json.loads(result["reports"]))
        gathered = gathered["before"]
    return sorted(reports, key=lambda report: (report.order, report.stage))


@dataclass(frozen=True)
class StageRunner:
    handlers: Sequence[Handler]

    def run(self, event: dict[str, Any]) -> dict[str, Any]:
        request = ChainRequest.model_validate(event["request"])
        earlier = reports_in(event["gathered"])
        reports: list[StageReport] = []
        stop = False
        for handler in (handler for name in event["stages"] for handler in self.handlers if handler.name == name):
            context = ChatContext.gather(request, (report.contribution for report in (*earlier, *reports)))
            if stop or context.reply:
                break
            reports.append(report := _run_stage(handler, context))
            stop = bool(report.contribution.reply) or (handler.required and report.status != "ok")
        # A string, so that exact decimals survive the workflow's own JSON.
        return {"stop": stop, "reports": exact_json.dumps([r.model_dump(exclude_defaults=True) for r in reports])}


def _run_stage(handler: Handler, context: ChatContext) -> StageReport:
    report, started = StageReport(stage=handler.name, order=handler.order), time.perf_counter()
    try:
        report.contribution = handler.handle(context) or Contribution()
    except Exception as error:
        log_failure("stage failed", error, stage=handler.name)
        report.status = "failed"
    report.ms = round((time.perf_counter() - started) * 1000, 1)
    return report
