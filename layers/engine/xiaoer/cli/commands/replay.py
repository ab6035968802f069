from collections import Counter

import typer

from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.deployed import StackName
from xiaoer.tooling.local.offline.bot import offline
from xiaoer.tooling.project import bot_folder
from xiaoer.tooling.terminal.arguments import Bot
from xiaoer.tooling.terminal.transcripts import counted
from xiaoer.tooling.testing.traffic.recordings import Data, Since, recordings, start_of
from xiaoer.tooling.testing.traffic.replay import Replay, Verdict


def command(bot: Bot = None, since: Since = None, data: Data = None, stack: StackName = None) -> None:
    """Run recorded conversations against a changed bot, and list the turns that would go differently."""
    start, build = start_of(since), compiled(bot_folder(bot))
    recorded = recordings(data, stack)
    counts: Counter[Verdict] = Counter()
    with offline(build) as offline_bot:
        for comparison in (each for recording in recorded for each in Replay(offline_bot, recording).since(start)):
            counts[comparison.verdict] += 1
            if comparison.verdict in ("changed", "reworded"):
                typer.echo("\n".join(comparison.lines()) + "\n")
    differing = f"{counts['changed']} changed, {counts['reworded']} reworded"
    typer.echo(f"{counted(counts.total(), 'turn')}: {differing}, {counts['same']} the same.")
    if counts["unknown"]:
        typer.echo(f"{counts['unknown']} could not be compared: they need a model, or a result too large to record.")
    raise typer.Exit(1 if counts["changed"] or counts["reworded"] else 0)
