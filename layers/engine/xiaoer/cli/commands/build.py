import shutil
from pathlib import Path
from typing import Annotated

import typer

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.bot.compiled import DEFINITION, FILES
from xiaoer.knowledge import passages
from xiaoer.nlp import encoder, features
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.project import bot_folder
from xiaoer.tooling.terminal.arguments import Bot

_OPTIONAL_PARTS = (FILES, passages.FOLDER, encoder.FOLDER, features.ENGLISH_FOLDER)


def command(out: Annotated[Path, typer.Option(file_okay=False, help="Where to write it.")], bot: Bot = None) -> None:
    """Compile a bot for the bot layer."""
    if out.exists() and any(out.iterdir()) and not (out / DEFINITION).exists():
        raise Mistakes(Mistake(str(out), 0, "this folder holds other files", "Give --out an empty or new one."))
    build = compiled(bot_folder(bot), exact=True)
    for name in _OPTIONAL_PARTS:  # an earlier build's would be taken for this one's
        if (out / name).is_dir():
            shutil.rmtree(out / name)
    shutil.copytree(build, out, dirs_exist_ok=True)
    typer.echo(f"Compiled to {out}")
