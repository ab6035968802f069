import shutil
from pathlib import Path
from typing import Annotated

import typer

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.bot.compiled import DEFINITION
from xiaoer.cli.arguments import Bot
from xiaoer.cli.compiler.build import compiled
from xiaoer.cli.project import bot_folder


def command(out: Annotated[Path, typer.Option(file_okay=False, help="Where to write it.")], bot: Bot = None) -> None:
    """Compile a bot for the bot layer."""
    if out.exists() and any(out.iterdir()) and not (out / DEFINITION).exists():
        raise Mistakes(Mistake(str(out), 0, "this folder holds other files", "Give --out an empty or new one."))
    shutil.copytree(compiled(bot_folder(bot), exact=True), out, dirs_exist_ok=True)
    typer.echo(f"Compiled to {out}")
