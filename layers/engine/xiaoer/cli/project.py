"""Where the template, the functions and the bot are: in the current folder, or else those that came with xiaoer."""

import os
from pathlib import Path

from dotenv import dotenv_values

import xiaoer


def packaged_project() -> Path:
    package = Path(xiaoer.__file__).parent
    return package / "project" if (package / "project").is_dir() else package.parents[2]


def project_folder() -> Path:
    here = Path.cwd()
    return (
        here if (here / "template.yaml").is_file() and (here / "layers/engine/xiaoer").is_dir() else packaged_project()
    )


def bot_folder(given: Path | None) -> Path:
    return given or (Path("layers/bot") if Path("layers/bot").is_dir() else packaged_project() / "layers/bot")


def local_settings() -> dict[str, str]:
    """What stands in for the stack's secret: the environment, over .env."""
    in_file = dotenv_values(".env", encoding="utf-8-sig")
    return {**{name: value for name, value in in_file.items() if value is not None}, **os.environ}
