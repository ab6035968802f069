"""Deploys the bot to the local stack again whenever its files, or .env, change."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer
import watchfiles

from xiaoer.base.mistakes import Mistakes
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.local.stack import LocalStack
from xiaoer.tooling.project import local_settings

_TICK_MS = 500


@contextmanager
def reloading(stack: LocalStack, folder: Path, build: Path) -> Iterator[None]:
    stopping = threading.Event()
    watcher = threading.Thread(target=_Reloader(stack, folder, build).watch, args=[stopping], daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stopping.set()
        watcher.join(timeout=5)  # a long build is not waited for


class _Reloader:
    def __init__(self, stack: LocalStack, folder: Path, build: Path) -> None:
        self._stack, self._folder = stack, folder
        self._running: tuple[Path, float] | None = (build, _settings_saved_at())

    def watch(self, stopping: threading.Event) -> None:
        # The first tick also reloads, for an edit that was made while the stack was starting.
        saved_at = None
        for changes in watchfiles.watch(
            self._folder, stop_event=stopping, rust_timeout=_TICK_MS, yield_on_timeout=True
        ):
            if changes or saved_at != _settings_saved_at():
                saved_at = _settings_saved_at()
                self._reload(saved_at)

    def _reload(self, settings_saved_at: float) -> None:
        try:
            wanted = compiled(self._folder), settings_saved_at
            if wanted != self._running:
                self._stack.deploy(wanted[0], local_settings())
                self._running = wanted
                typer.echo("Reloaded the bot.")
        except Exception as error:  # whatever state an editor leaves the files in, the watch goes on
            self._running = None  # so that the mend is announced, even if it only undoes the edit
            reason = error if isinstance(error, Mistakes | OSError) else repr(error)
            typer.echo(f"{reason}\nNot reloaded: the last good bot is still running.", err=True)


def _settings_saved_at() -> float:
    """.env is outside the bot's folder, and may not exist yet, so it is looked at on each tick."""
    try:
        return Path(".env").stat().st_mtime
    except OSError:
        return 0
