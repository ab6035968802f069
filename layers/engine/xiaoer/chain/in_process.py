from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from xiaoer.chain.stages import Handler, StageRunner


@dataclass(eq=False, repr=False)
class InProcessWorkflow:
    """Walks the waves one stage at a time, for the commands that run a bot with no stack."""

    handlers: Callable[[], Sequence[Handler]]

    def run(self, payload: dict[str, Any], seconds: float) -> dict[str, Any] | None:
        runner, waiting, gathered = StageRunner(self.handlers()), payload["waiting"], payload["gathered"]
        while waiting:
            wave = [runner.run({**payload, "stages": stages, "gathered": gathered}) for stages in waiting["wave"]]
            waiting, gathered = {} if wave[0]["stop"] else waiting["after"], {"wave": wave, "before": gathered}
        return {"gathered": gathered}
