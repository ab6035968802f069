from dataclasses import dataclass, field
from typing import Any

from xiaoer.actions.calls import NOT_FOUND, Call, Caller, Outcome
from xiaoer.base import exact_json
from xiaoer.tooling.testing.cases import CallOutcome

_OUTCOMES = {
    "unavailable": Outcome("failed"),
    "timeout": Outcome("unknown"),
    "not_found": NOT_FOUND,
}


@dataclass
class StubbedShop:
    """Answers from a test's stubs. A Python action with no stub really runs; an HTTP one never does."""

    python: Caller
    stubs: dict[str, Any]
    faults: dict[str, str] = field(default_factory=dict)
    outcomes: dict[str, list[CallOutcome]] = field(default_factory=dict)  # each is used once, before any stub
    calls: list[Call] = field(default_factory=list)
    unstubbed: list[str] = field(default_factory=list)

    def __call__(self, call: Call, *, key: str | None, seconds_left: float) -> Outcome:
        self.calls.append(call)
        if self.outcomes.get(call.name):
            given = self.outcomes[call.name].pop(0)
            return Outcome(**given.error.model_dump()) if given.error else Outcome("done", given.result)
        really_runs = call.action.python and call.name not in self.stubs
        if fault := self.faults.get(call.name):
            if fault == "timeout" and really_runs:  # the worst case: it worked, and only its answer was lost
                self.python(call, key=key, seconds_left=seconds_left)
            return _OUTCOMES.get(fault) or Outcome("refused", code=fault)
        if really_runs:
            return self.python(call, key=key, seconds_left=seconds_left)
        if call.name not in self.stubs:
            self.unstubbed.append(call.name)
            return Outcome("failed")
        return Outcome("done", exact_json.loads(exact_json.dumps(self.stubs[call.name])))
