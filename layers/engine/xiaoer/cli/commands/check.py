from typing import Annotated

import typer

from xiaoer.cli.arguments import Bot
from xiaoer.cli.project import bot_folder
from xiaoer.cli.review.everything import review


def command(
    bot: Bot = None, strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False
) -> None:
    """Find mistakes in a bot."""
    errors, warnings = review(bot_folder(bot))
    for mistake in sorted({*errors, *warnings}):
        typer.echo(mistake)
    typer.echo(f"{_counted(len(errors), 'mistake')}, {_counted(len(warnings), 'warning')}.".capitalize())
    raise typer.Exit(1 if errors or (strict and warnings) else 0)


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"
