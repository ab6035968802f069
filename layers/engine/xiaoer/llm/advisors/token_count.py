from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Protocol
from zoneinfo import ZoneInfo

from xiaoer.base import clock
from xiaoer.base.logs import count, log_failure
from xiaoer.llm.advisors import Advisor, ModelCall
from xiaoer.llm.config import ModelConfig
from xiaoer.llm.messages import ModelFailed, Usage

_RESULTS = {"": "ok", "interrupted": "interrupted"}  # a takeover by staff is no cause for an alarm


class Ledger(Protocol):
    """What each model has used each day, over all of the stack's functions."""

    def spent(self, model: str, day: str) -> tuple[int, Decimal]:
        """Tokens, and their cost."""

    def add(self, model: str, day: str, tokens: int, cost: Decimal) -> None: ...


@dataclass
class TokenCount(Advisor):
    order = 30
    models: Mapping[str, ModelConfig]
    ledger: Ledger | None
    timezone: str

    def before(self, call: ModelCall) -> None:
        cap = self.models[call.model].daily_cap
        if cap and self.ledger:
            tokens, cost = self.ledger.spent(call.model, self._today())
            if (cap.tokens is not None and tokens >= cap.tokens) or (cap.cost is not None and cost >= cap.cost):
                count("llm.capped", model=call.model)
                raise ModelFailed("its daily cap is reached")

    def after(self, call: ModelCall) -> None:
        config, usage = self.models[call.model], call.response.usage or Usage(0, 0)
        total = call.occasion.details.setdefault("usage", {"calls": 0, "input_tokens": 0, "output_tokens": 0})
        total["calls"] += 1
        count("llm.calls", model=call.model, result=_RESULTS.get(call.error or "", "failed"))
        for direction, tokens in (("input", usage.input_tokens), ("output", usage.output_tokens)):
            total[f"{direction}_tokens"] += tokens
            count("llm.tokens", tokens, model=call.model, direction=direction)
        if usage.estimated:
            total["estimated"] = True
        cost = Decimal(0)
        if price := config.price:
            cost = (usage.input_tokens * price.input + usage.output_tokens * price.output) / 1_000_000
            total["cost"] = total.get("cost", 0) + cost
            count("llm.cost", float(cost), model=call.model)
        if config.daily_cap and self.ledger and call.response.usage:
            try:
                self.ledger.add(call.model, self._today(), usage.input_tokens + usage.output_tokens, cost)
            except Exception as error:  # the answer is paid for, and dropping it would save nothing
                log_failure("usage was not counted towards the cap", error, model=call.model)

    def _today(self) -> str:
        return datetime.fromtimestamp(clock.now(), ZoneInfo(self.timezone)).date().isoformat()
