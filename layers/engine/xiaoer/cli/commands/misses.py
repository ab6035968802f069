from pathlib import Path
from typing import Annotated

import typer

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.nlp.encoder import Encoder
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.deployed import StackName
from xiaoer.tooling.project import bot_folder
from xiaoer.tooling.terminal.arguments import Bot
from xiaoer.tooling.terminal.transcripts import counted
from xiaoer.tooling.testing.traffic.misses import grouped, misses_in, write_misses
from xiaoer.tooling.testing.traffic.recordings import Data, Since, recordings, start_of, turns_since

_MOST = 5000  # grouping compares every pair, and nobody labels more


def command(
    bot: Bot = None,
    since: Since = None,
    data: Data = None,
    stack: StackName = None,
    out: Annotated[Path, typer.Option(dir_okay=False, help="The CSV file to write.")] = Path("misses.csv"),
) -> None:
    """Write what the bot did not understand, grouped by similarity, as a CSV to label for `eval`."""
    if out.exists():
        raise Mistakes(Mistake(str(out), 0, "this file exists, and may hold your labels", "Give another with --out."))
    start = start_of(since)
    misses = misses_in(turns_since(recordings(data, stack), start))
    groups = grouped(misses[:_MOST], Encoder.of_bot(compiled(bot_folder(bot))) if misses else None)
    write_misses(groups, out)
    typer.echo(f"Wrote {counted(len(misses[:_MOST]), 'text')} in {counted(len(groups), 'group')} to {out}")
    if misses[_MOST:]:
        typer.echo(f"The {len(misses) - _MOST} rarest were left out. A shorter --since gives fewer.")
