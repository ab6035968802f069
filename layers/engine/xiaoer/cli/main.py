import io
import os
import pkgutil
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer

from xiaoer.base.mistakes import Mistakes
from xiaoer.cli import commands


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"xiaoer {version('xiaoer')}")
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A Chinese and English customer-service bot for online shops."""


def main() -> None:
    os.environ.setdefault("POWERTOOLS_LOG_LEVEL", "WARNING")
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        # Windows gives a pipe a code page, which may have no Chinese.
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    modules = {module.name.rstrip("_"): module.name for module in pkgutil.iter_modules(commands.__path__)}
    # Only the command that was asked for is imported: the others' libraries take seconds.
    for name in modules.keys() & sys.argv[1:2] or modules:
        app.command(name)(import_module(f"{commands.__name__}.{modules[name]}").command)
    try:
        app(prog_name="xiaoer")
    except Mistakes as mistakes:
        sys.exit(str(mistakes))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
