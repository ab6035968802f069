"""Which settings belong in the stack's secret. The rest of .env and of the environment stays on this machine."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from xiaoer.base.secrets import REFERENCE
from xiaoer.bot.compiled import DEFINITION

KEYS = frozenset({"XIAOER_API_KEY", "XIAOER_STAFF_KEY"})


@dataclass(frozen=True)
class BotSecrets:
    required: frozenset[str]  # `${NAME}` with no default
    known: frozenset[str]

    @classmethod
    def of(cls, compiled_bot: Path) -> "BotSecrets":
        references = list(REFERENCE.finditer((compiled_bot / DEFINITION).read_text(encoding="utf-8")))
        code = "\n".join(path.read_text(encoding="utf-8") for path in compiled_bot.rglob("*.py"))
        in_code = {*re.findall(r"""["'](\w+)["']""", code), *(reference[1] for reference in REFERENCE.finditer(code))}
        required = frozenset(reference[1] for reference in references if reference[2] is None)
        return cls(required, KEYS | in_code | {reference[1] for reference in references})

    def among(self, settings: Mapping[str, str]) -> dict[str, str]:
        return {name: value for name, value in settings.items() if name in self.known and value}
