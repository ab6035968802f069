from typing import Annotated

import typer

from xiaoer.tooling.compiler.review.everything import review
from xiaoer.tooling.project import bot_folder
from xiaoer.tooling.terminal.arguments import Bot
from xiaoer.tooling.terminal.transcripts import counted


def command(
    bot: Bot = None, strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False
) -> None:
    """Find mistakes in a bot."""
    errors, warnings = review(bot_folder(bot))
    for mistake in sorted({*errors, *warnings}):
        typer.echo(mistake)
    typer.echo(f"{counted(len(errors), 'mistake')}, {counted(len(warnings), 'warning')}.")
    raise typer.Exit(1 if errors or (strict and warnings) else 0)
