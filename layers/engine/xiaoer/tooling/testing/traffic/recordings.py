"""Conversations as a table holds them, from an exported file or a deployed stack."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import typer

from xiaoer.aws.conversations import state_in
from xiaoer.aws.items import Item, upgrade
from xiaoer.base import clock, exact_json
from xiaoer.base.config import to_seconds
from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.turns import Turn
from xiaoer.tooling.deployed import deployed_stack
from xiaoer.tooling.table_files import read_items

Data = Annotated[
    Path | None,
    typer.Option(
        exists=True, dir_okay=False, help="A file from `export` or `dev --data`. By default, the stack is read."
    ),
]
Since = Annotated[str | None, typer.Option(help="Only the last 12h, 30d or such.")]


@dataclass
class Recording:
    """One conversation. Its items are parsed on demand, as they take several times the memory then."""

    conversation_id: str
    source: str
    items: dict[str, Item] = field(default_factory=dict)

    def read(self) -> tuple[DialogueState, list[Turn]]:
        turns = (self.items[key] for key in sorted(self.items) if key != "STATE")
        try:
            state = state_in(self.conversation_id, self.items.get("STATE", {}))
            return state, [Turn.model_validate(exact_json.loads(item["data"])) for item in turns]
        except (KeyError, TypeError, ValueError, RecursionError):
            problem = f"the conversation {self.conversation_id!r} is damaged"
            raise Mistakes(Mistake(self.source, 0, problem, "Export it again, or remove its lines.")) from None


def recordings(data: Path | None, stack: str | None) -> list[Recording]:
    if data and stack:
        raise typer.BadParameter("give --data or --stack, not both")
    if data:
        return _grouped(read_items(data), str(data))
    with deployed_stack(stack) as deployed:
        return _grouped(map(upgrade, deployed.table.scan()), f"stack {deployed.name}")


def start_of(since: str | None) -> float:
    if since is None:
        return -math.inf
    try:
        if re.fullmatch(r"[\d. ]*", since):  # 30 would be taken as seconds
            raise ValueError(f"{since!r} has no unit; write one such as 12h or 30d")
        return clock.now() - float(str(to_seconds(since)))
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--since") from None


def turns_since(everything: Iterable[Recording], start: float) -> Iterator[Turn]:
    return (turn for recording in everything for turn in recording.read()[1] if turn.at >= start)


def _grouped(items: Iterable[Item], source: str) -> list[Recording]:
    found: dict[str, Recording] = {}
    for item in items:
        if item["pk"].startswith("C#") and (item["sk"] == "STATE" or item["sk"].startswith("TURN#")):
            conversation_id = item["pk"].removeprefix("C#")
            found.setdefault(conversation_id, Recording(conversation_id, source)).items[item["sk"]] = item
    return [found[conversation_id] for conversation_id in sorted(found)]
