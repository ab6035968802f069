from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from xiaoer.actions.calls import Call, Outcome
from xiaoer.dialogue.trace import ActionRecord
from xiaoer.dialogue.turns import Turn


@dataclass
class RecordedShop:
    """Answers each call as the shop answered it then. No action runs."""

    lacks_a_result: bool = False
    _in_this_turn: list[ActionRecord] = field(default_factory=list)
    _in_other_turns: list[ActionRecord] = field(default_factory=list)
    _rechecks: list[ActionRecord] = field(default_factory=list)
    _given: list[ActionRecord] = field(default_factory=list)  # the latest first

    @classmethod
    def of(cls, turns: Sequence[Turn]) -> "RecordedShop":
        return cls(_in_other_turns=[record for turn in turns for record in turn.trace.get("actions", ())])

    def begin(self, turn: Turn) -> None:
        self._in_this_turn, self.lacks_a_result = list(turn.trace.get("actions", ())), False
        self._rechecks = [record for record in turn.trace.get("rechecks", ()) if "result" in record or "code" in record]

    def __call__(self, call: Call, *, key: str | None, seconds_left: float) -> Outcome:
        if call.is_recheck:  # if none was recorded, the shop had not changed
            record = _first_like(call, [*self._rechecks, *self._given])
        elif record := _first_like(call, self._in_this_turn):
            self._in_this_turn.remove(record)
        record = record or _first_like(call, self._in_other_turns)
        if record is None:
            return Outcome("unknown", code="not_recorded")
        self._given.insert(0, record)
        if record["outcome"] == "done" and "result" not in record:  # it was too large to keep
            self.lacks_a_result = True
            return Outcome("unknown")
        kept: dict[str, Any] = {name: part for name, part in record.items() if name not in ("action", "arguments")}
        return Outcome(kept.pop("outcome"), **kept)


def _first_like(call: Call, records: list[ActionRecord]) -> ActionRecord | None:
    return next((r for r in records if (r["action"], r["arguments"]) == (call.name, call.arguments)), None)
