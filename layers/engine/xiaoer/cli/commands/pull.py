from pathlib import Path
from typing import Annotated

import typer

from xiaoer.aws.answers import AnswerShelf
from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.tooling.compiler.yaml_files import yaml_in
from xiaoer.tooling.deployed import StackName, deployed_stack
from xiaoer.tooling.project import local_settings
from xiaoer.tooling.pulling import FILE, answers_at, write_answers
from xiaoer.tooling.terminal.arguments import Bot
from xiaoer.tooling.terminal.transcripts import counted

_URL = "Ask a running bot, such as `xiaoer dev`, with the key in XIAOER_API_KEY, and not AWS."


def command(
    bot: Bot = None, stack: StackName = None, url: Annotated[str | None, typer.Option(help=_URL)] = None
) -> None:
    """Write a stack's live answers into the bot's folder, as an FAQ table."""
    folder = bot or Path("layers/bot")
    if not yaml_in(folder, "bot"):
        raise Mistakes(Mistake(str(folder), 0, "there is no bot.yaml here", "Give the bot's folder."))
    if url:
        answers = list(answers_at(url, local_settings().get("XIAOER_API_KEY", "")))
    else:
        with deployed_stack(stack) as deployed:
            answers = list(AnswerShelf(deployed.table).every())
    if not answers:
        typer.echo("There are no live answers.")
        return
    kept = write_answers(answers, folder / FILE)
    typer.echo(f"Wrote {counted(len(answers), 'live answer')} to {folder / FILE}.")
    if kept:
        typer.echo(
            f"Kept {counted(len(kept), 'row')} no longer live. Delete any that is wrong: {', '.join(kept[:20])}."
        )
