"""Files that look like a part of the bot, and lie where nothing reads them."""

from collections.abc import Iterator

from xiaoer.tooling.compiler.encoders.choice import local_model
from xiaoer.tooling.compiler.findings import Finding
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.compiler.yaml_files import yaml_in

_YAML = (".yaml", ".yml")
_KNOWLEDGE = (".csv", ".tsv", ".xlsx", ".pdf", ".docx")
_READ_WHOLE = ("knowledge", "catalog", "skills", "templates")


def warnings(source: BotSource) -> Iterator[Finding]:
    folder = source.folder
    code = "\n".join(path.read_text(encoding="utf-8", errors="replace") for path in folder.glob("*.py"))
    for path in sorted({*folder.glob("*.*"), *folder.glob("*/*.*")} - {*yaml_in(folder, "bot")}):
        at, suffix = path.relative_to(folder).parts, path.suffix.lower()
        if at[0] in _READ_WHOLE or path.parent == local_model(source) or any(part.startswith(".") for part in at):
            continue
        if at[0] in ("flows", "tests"):
            if path.name.lower().endswith((".yaml.txt", ".yml.txt")):  # as Notepad saves it
                yield Finding(at, "this file is not read", f"Rename it to {path.stem}.")
        elif suffix in (*_YAML, *_KNOWLEDGE) and not any(part in code for part in at):
            home = "flows/ or tests/" if suffix in _YAML and path.stem != "intents" else "knowledge/ or catalog/"
            yield Finding(at, "this file is not read here", f"Move it into {home}, or out of the bot's folder.")
