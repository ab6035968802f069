"""The folder that `xiaoer build` writes and the bot layer carries. It holds plain data, and the bot's own code."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xiaoer.base import exact_json
from xiaoer.bot.extensions import load_extensions
from xiaoer.replies.config import ReplySettings

if TYPE_CHECKING:
    from xiaoer.bot.definition import BotDefinition

DEFINITION = "bot.json"
FILES = "files"  # the bot folder, less what has been compiled


class CompiledBot:
    """Each part loads on first use: `webhook` and `deliver` never pay for flows."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files = folder / FILES

    @cached_property
    def document(self) -> dict[str, Any]:
        document: dict[str, Any] = exact_json.loads((self.folder / DEFINITION).read_bytes())
        return document

    @cached_property
    def definition(self) -> "BotDefinition":
        from xiaoer.bot.definition import BotDefinition

        return BotDefinition.model_validate(self.document)

    @cached_property
    def reply_settings(self) -> ReplySettings:
        return ReplySettings.model_validate({key: self.setting(key) for key in ReplySettings.model_fields})

    @cached_property
    def extensions(self) -> Mapping[str, Any]:
        return load_extensions(self.files)

    def setting(self, key: str) -> Any:
        """One key of bot.yaml, with its default filled in."""
        return self.document["config"][key]
