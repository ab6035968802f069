from dataclasses import dataclass

from xiaoer.base.mistakes import suggest
from xiaoer.cli.compiler.yaml_files import Location


@dataclass(frozen=True)
class Finding:
    """A mistake, placed in the bot's definition: ("config", …), ("intents", …), ("flows", name, …) and so on."""

    location: Location
    problem: str
    mend: str = ""


def unknown(location: Location, kind: str, name: str, known: set[str], otherwise: str = "") -> list[Finding]:
    return [] if name in known else [Finding(location, f"unknown {kind} `{name}`", suggest(name, known, otherwise))]
