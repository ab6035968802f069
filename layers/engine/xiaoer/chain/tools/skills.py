"""The bot's skills/<name>/SKILL.md, in the Agent Skills format."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from xiaoer.chain.context import ToolOffer
from xiaoer.chain.tools import takes
from xiaoer.llm.tool_loop import MAX_RESULT_BYTES, ToolRefused

SKILL_FILE = "SKILL.md"
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$(.*)", re.DOTALL | re.MULTILINE)
_LISTED_FILES = 50


def read_skill(path: Path) -> tuple[dict[str, Any], str]:
    """Its front matter and its body. Raises ValueError, saying what is wrong."""
    import yaml

    try:
        parts = _FRONT_MATTER.fullmatch(path.read_text(encoding="utf-8-sig"))
        front = yaml.load(parts[1], yaml.BaseLoader) if parts else None  # every value stays text
    except UnicodeDecodeError:
        raise ValueError("it is not saved as UTF-8") from None
    except yaml.YAMLError:
        raise ValueError("its front matter is not YAML; a value that holds `: ` needs quotes") from None
    if parts is None or not isinstance(front, dict):
        raise ValueError("it does not start with `name:` and `description:` between two lines of ---")
    return front, parts[2].strip()


@dataclass
class Skills:
    folder: Path

    @cached_property
    def names(self) -> list[str]:
        return sorted(path.parent.name for path in self.folder.glob(f"[!.]*/{SKILL_FILE}"))

    def description(self, name: str) -> str:
        return " ".join(read_skill(self.folder / name / SKILL_FILE)[0]["description"].split())

    def offer(self, names: list[str]) -> ToolOffer:
        file = {"type": "string", "description": "A file of the skill. Leave it out for the skill's instructions."}
        parameters = takes("name", name={"type": "string", "enum": names}, file=file)
        return ToolOffer(kind="skill", name="load_skill", description="Read a skill.", parameters=parameters)

    def load(self, name: str, file: str | None = None) -> str:
        """Only a file that the folder lists can be read, so no path leads out of it."""
        root = (self.folder / name).resolve()
        inside = (path for path in sorted(root.rglob("*")) if path.is_file() and path.resolve().is_relative_to(root))
        files = {path.relative_to(root).as_posix(): path for path in inside}
        file = (file or SKILL_FILE).removeprefix("./")
        if file not in files:
            raise ToolRefused("the skill has no such file.")
        if file == SKILL_FILE:
            others = ", ".join([other for other in files if other != SKILL_FILE][:_LISTED_FILES])
            return read_skill(files[file])[1] + (f"\n\nThe skill's files: {others}" if others else "")
        try:
            with files[file].open(encoding="utf-8-sig") as text:
                return text.read(MAX_RESULT_BYTES + 1)
        except UnicodeDecodeError:
            raise ToolRefused("that file is not UTF-8 text.") from None
