import shutil
from pathlib import Path
from typing import Annotated

import typer

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.bot.compiled import DEFINITION, FILES
from xiaoer.nlp import encoder, features
from xiaoer.service.shop_data import PARTS
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.project import bot_folder
from xiaoer.tooling.publishing import fits_in_the_layer
from xiaoer.tooling.terminal.arguments import Bot

_OPTIONAL_PARTS = (FILES, *PARTS, encoder.FOLDER, features.ENGLISH_FOLDER)


def command(out: Annotated[Path, typer.Option(file_okay=False, help="Where to write it.")], bot: Bot = None) -> None:
    """Compile a bot for the bot layer."""
    if out.exists() and any(out.iterdir()) and not (out / DEFINITION).exists():
        raise Mistakes(Mistake(str(out), 0, "this folder holds other files", "Give --out an empty or new one."))
    build = compiled(bot_folder(bot), exact=True)
    for name in _OPTIONAL_PARTS:  # an earlier build's would be taken for this one's
        if (out / name).is_dir():
            shutil.rmtree(out / name)
    left_out = () if fits_in_the_layer(build) else PARTS
    shutil.copytree(build, out, dirs_exist_ok=True, ignore=lambda folder, _: left_out if Path(folder) == build else ())
    if left_out:
        typer.echo("The catalogue and the documents do not fit in the layer. `make deploy` will publish them.")
    typer.echo(f"Compiled to {out}")
