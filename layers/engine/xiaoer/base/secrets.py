"""`${NAME}` in a bot's settings. Only settings pass through here, never a customer's text."""

import re
from collections.abc import Callable
from typing import Any

from xiaoer.base.logs import BotFault

REFERENCE = re.compile(r"\$\{(\w+)(?::-([^}]*))?\}")
Secrets = Callable[[str], str | None]


class MissingSecret(BotFault):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is not set: add it to the stack's secret (locally, to .env)")
        self.name = name


def resolve(setting: Any, secrets: Secrets) -> Any:
    """Fills in `${NAME}` and `${NAME:-default}` throughout plain data."""

    def look_up(reference: re.Match[str]) -> str:
        value = secrets(reference[1]) or reference[2]
        if value is None:
            raise MissingSecret(reference[1])
        return value

    if isinstance(setting, dict):
        return {key: resolve(value, secrets) for key, value in setting.items()}
    if isinstance(setting, list):
        return [resolve(value, secrets) for value in setting]
    return REFERENCE.sub(look_up, setting) if isinstance(setting, str) else setting
