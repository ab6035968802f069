from typing import Annotated

import typer

from xiaoer.tooling.compiler.review.everything import notes, review
from xiaoer.tooling.project import bot_folder
from xiaoer.tooling.terminal.arguments import Bot
from xiaoer.tooling.terminal.transcripts import counted


def command(
    bot: Bot = None, strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False
) -> None:
    """Find mistakes in a bot."""
    folder = bot_folder(bot)
    errors, warnings = review(folder)
    for mistake in sorted({*errors, *warnings, *notes(folder)}):
        typer.echo(mistake)
    typer.echo(f"{counted(len(errors), 'mistake')}, {counted(len(warnings), 'warning')}.")
    raise typer.Exit(1 if errors or (strict and warnings) else 0)
