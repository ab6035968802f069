"""Compares what a turn of a test expects with what was seen."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from xiaoer.base import exact_json
from xiaoer.base.text import fold
from xiaoer.dialogue.messages import BotMessage
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.turns import Turn
from xiaoer.tooling.terminal.transcripts import buttons_of
from xiaoer.tooling.testing.cases import CONFIRM, Expected

Use = tuple[str, dict[str, Any]]  # an action or a reply tool, with its arguments


@dataclass(frozen=True)
class Seen:
    turns: list[Turn]
    state: DialogueState
    calls: list[Use]
    sends: list[Use]

    @property
    def messages(self) -> list[BotMessage]:
        return [message for turn in self.turns if turn.author == "bot" for message in turn.messages]

    @property
    def said(self) -> str:
        cards = [f"{message.card.title} {message.card.content}" for message in self.messages if message.card]
        return " ".join(filter(None, [*(message.text for message in self.messages), *cards]))

    @property
    def exact_values(self) -> dict[str, Any]:
        task, last = self.state.active_task, self.turns[-1] if self.turns else None
        return {
            "silent": not self.messages,
            "asks": task and (CONFIRM if task.consent else task.asking),
            "buttons": [button.title for message in self.messages for button in buttons_of(message)],
            "intent": last and last.intent,
            "track": last and last.track,
            "handled_by": self.state.handled_by,
        }


def differences(expected: Expected, seen: Seen) -> Iterator[str]:
    given, said = expected.model_fields_set, fold(seen.said)
    yield from (_differs("says", words, seen.said) for words in expected.says if fold(words) not in said)
    yield from (f"never_says: it said {_shown(words)}" for words in expected.never_says if fold(words) in said)
    for key, value in seen.exact_values.items():
        if key in given and getattr(expected, key) != value:
            yield _differs(key, getattr(expected, key), value)
    cited = [source.source for message in seen.messages for source in message.sources]
    if not set(expected.sources) <= set(cited):
        yield _differs("sources", expected.sources, cited)
    slots = seen.state.active_task.values if seen.state.active_task else {}
    if not _holds(slots, expected.slots):
        yield _differs("slots", expected.slots, slots)
    for key, made in (("calls", seen.calls), ("sends", seen.sends)):
        wanted = [use for entry in getattr(expected, key) for use in entry.items()]
        if key in given and not _same_uses(wanted, made):
            in_full = any(arguments for _, arguments in wanted)
            yield _differs(key, _as_written(wanted, in_full), _as_written(made, in_full))


def _same_uses(wanted: list[Use], made: list[Use]) -> bool:
    pairs = zip(wanted, made, strict=False)
    return len(wanted) == len(made) and all(one[0] == other[0] and _holds(other[1], one[1]) for one, other in pairs)


def _holds(values: dict[str, Any], wanted: dict[str, Any]) -> bool:
    return all(name in values and _same(values[name], value) for name, value in wanted.items())


def _same(value: Any, wanted: Any) -> bool:
    """19.9 is 19.90, but true is not 1, and "7" is not 7."""
    if isinstance(wanted, int | Decimal) and isinstance(value, bool) != isinstance(wanted, bool):
        return False
    return bool(value == wanted)


def _as_written(uses: list[Use], in_full: bool) -> list[Any]:
    return [{name: arguments} if in_full and arguments else name for name, arguments in uses]


def _differs(key: str, expected: Any, got: Any) -> str:
    return f"{key}: expected {_shown(expected)}, got {_shown(got)}"


def _shown(value: Any) -> str:
    return "nothing" if value is None or value == "" else exact_json.dumps(value)
