import sys
from pathlib import Path
from typing import Annotated

import typer

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.compiler.text_files import shown
from xiaoer.tooling.local.offline.bot import offline
from xiaoer.tooling.project import bot_folder
from xiaoer.tooling.terminal.arguments import Bot
from xiaoer.tooling.testing.files import PlacedTest, read_tests
from xiaoer.tooling.testing.player import Player
from xiaoer.tooling.testing.report import Coverage, failure_lines, write_junit


def command(
    bot: Bot = None,
    only: Annotated[str, typer.Option(help="Run the tests with this in their name, or in their file's.")] = "",
    junit: Annotated[Path | None, typer.Option(dir_okay=False, help="Write JUnit XML to this file.")] = None,
    min_coverage: Annotated[int, typer.Option(min=0, max=100, help="Fail if under this % of steps run.")] = 0,
) -> None:
    """Run the bot's conversation tests."""
    source = BotSource.read_despite_mistakes(bot_folder(bot))
    tests = _chosen_tests(source, only)
    with offline(compiled(source.folder)) as offline_bot:
        results = [Player(offline_bot, test).play() for test in tests]
    failed = [result for result in results if result.differences]
    for result in failed:
        typer.echo("\n".join(failure_lines(result)) + "\n")
    coverage = Coverage.of(source, results)
    for step in coverage.missed if min_coverage or not (failed or only) else ():
        typer.echo(step)
    typer.echo(f"{len(results) - len(failed)} passed{f', {len(failed)} failed' if failed else ''}. {coverage}")
    if junit:
        write_junit(results, junit)
    if coverage.percent < min_coverage:
        sys.exit(f"Step coverage is under {min_coverage}%.")
    raise typer.Exit(1 if failed else 0)


def _chosen_tests(source: BotSource, only: str) -> list[PlacedTest]:
    tests, mistakes = read_tests(source)
    if mistakes or source.mistakes:
        raise Mistakes(*source.mistakes, *mistakes)
    chosen = [placed for placed in tests if only in placed.test.name or only in Path(placed.file.name).name]
    if not chosen:
        problem = f"no test has `{only}` in its name or its file's" if tests else "there are no tests here"
        raise Mistakes(
            Mistake(shown(source.folder / "tests"), 0, problem, "" if tests else "Add a .yaml file of them.")
        )
    return chosen
