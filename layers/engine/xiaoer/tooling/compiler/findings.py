from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from xiaoer.base.mistakes import suggest
from xiaoer.tooling.compiler.yaml_files import Location


@dataclass(frozen=True)
class Finding:
    """A mistake, placed in the bot's definition: ("config", …), ("intents", …), ("flows", name, …) and so on."""

    location: Location
    problem: str
    mend: str = ""


def unknown(location: Location, kind: str, name: str, known: set[str], otherwise: str = "") -> list[Finding]:
    if name in known:
        return []
    return [Finding(location, f"unknown {kind} `{name}`", suggest(name, known, otherwise) or "Declare it first.")]


def strings_at(value: Any, at: Location = ()) -> Iterator[tuple[Location, str]]:
    if isinstance(value, str):
        yield at, value
    elif isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from strings_at(child, (*at, key))
