from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from xiaoer.actions.calls import NOT_FOUND, Call, Caller, Outcome
from xiaoer.base import exact_json
from xiaoer.tooling.testing.cases import CallOutcome, TestTurn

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
    is_read_after_a_write: Callable[[Call], bool]
    faults: dict[str, str] = field(default_factory=dict)
    outcomes: dict[str, list[CallOutcome]] = field(default_factory=dict)  # each is used once, before any stub
    calls: list[Call] = field(default_factory=list)
    unstubbed: list[str] = field(default_factory=list)
    _changed: set[str] = field(default_factory=set)  # the actions whose stub or fault this turn has set
    _answers: dict[str, Outcome] = field(default_factory=dict)

    def change(self, turn: TestTurn) -> None:
        self.stubs |= turn.stubs
        self.faults |= turn.fail
        self.outcomes |= {name: list(outcomes) for name, outcomes in turn.outcomes.items()}
        self._changed |= {*turn.stubs, *turn.fail, *turn.outcomes}

    def end_turn(self) -> None:
        self.faults, self.outcomes, self.calls, self._changed = {}, {}, [], set()

    def __call__(self, call: Call, *, key: str | None, seconds_left: float) -> Outcome:
        """A recheck gets the same answer as before, unless this turn's stub or fault can only be meant for it."""
        asked = exact_json.dumps([call.name, call.arguments])
        is_changed = call.name in self._changed and not (call.is_recheck and self.is_read_after_a_write(call))
        is_stubbed = call.name in {*self.stubs, *self._changed} or not call.action.python
        if not call.is_recheck:
            self.calls.append(call)
        elif is_stubbed and not is_changed and asked in self._answers:
            return self._answers[asked]
        outcome = self._answer(call, key, seconds_left)
        if not (call.is_recheck and outcome.kind != "done"):  # a fault lasts one turn
            self._answers[asked] = outcome
        return outcome

    def _answer(self, call: Call, key: str | None, seconds_left: float) -> Outcome:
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
