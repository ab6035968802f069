"""Where the template, the functions and the bot are: in the current folder, or else those that came with xiaoer."""

import io
import os
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from dotenv import dotenv_values

import xiaoer
from xiaoer.tooling.compiler.text_files import read_text


def packaged_project() -> Path:
    package = Path(xiaoer.__file__).parent
    return package / "project" if (package / "project").is_dir() else package.parents[2]


def project_folder() -> Path:
    here = Path.cwd()
    return (
        here if (here / "template.yaml").is_file() and (here / "layers/engine/xiaoer").is_dir() else packaged_project()
    )


def bot_folder(given: Path | None) -> Path:
    if given or Path("layers/bot").is_dir():
        return given or Path("layers/bot")
    if own := next(_bots_nearby(), None):
        print(f"Using the demo shop, as there is no layers/bot here. For your own bot, add: {own}", file=sys.stderr)
    return packaged_project() / "layers/bot"


def _bots_nearby() -> Iterator[str]:
    """Around someone who has gone into the project's folders, or not yet into the project."""
    here = Path.cwd()
    around = (folder / within for folder in (here, *here.parents) for within in ("bot.yaml", "layers/bot/bot.yaml"))
    found = chain(filter(os.path.isfile, around), here.glob("*/layers/bot/bot.yaml"))
    return (os.path.relpath(file.parent) for file in found)


def local_settings() -> dict[str, str]:
    """What stands in for the stack's secret: the environment, over .env."""
    file = Path(".env")
    text = read_text(file).removeprefix("\ufeff") if file.exists() and not file.is_dir() else ""
    in_file = dotenv_values(stream=io.StringIO(text))
    return {**{name: value for name, value in in_file.items() if value is not None}, **os.environ}
