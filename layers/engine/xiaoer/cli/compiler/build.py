"""Compiles a bot: checks it, trains its classifier and indexes its files."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import xiaoer
from xiaoer.base import exact_json
from xiaoer.bot.compiled import DEFINITION, FILES
from xiaoer.cli.compiler.indexing import index_knowledge
from xiaoer.cli.compiler.source import BotSource
from xiaoer.cli.compiler.training import train_classifier

_NOT_CARRIED = ("flows", "knowledge", "tests", "bot.yaml", "Makefile")  # compiled, or not needed at run time
_KEEP_BUILDS = 200


def cache_folder() -> Path:
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("XIAOER_CACHE") or home / "xiaoer")


def build(folder: Path, out: Path) -> None:
    source = BotSource.read(folder)
    bot = source.definition
    out.mkdir(parents=True, exist_ok=True)
    for path in _files_in(source.folder):
        relative = path.relative_to(source.folder)
        if relative.parts[0] not in _NOT_CARRIED:
            (out / FILES / relative).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, out / FILES / relative)
    train_classifier(bot, out)
    index_knowledge(source.folder, bot, out)
    # bot.yaml's defaults are written out, for the functions that read one setting without the whole model.
    document = {**bot.model_dump(exclude_defaults=True), "config": bot.config.model_dump()}
    (out / DEFINITION).write_text(exact_json.dumps(document), encoding="utf-8")


def compiled(folder: Path) -> Path:
    """The bot's build, made only if its files or xiaoer have changed since the last."""
    builds = cache_folder() / "bots"
    out = builds / _fingerprint(folder)
    if not out.exists():
        builds.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=builds, prefix=".") as scratch:
            build(folder, Path(scratch, "bot"))
            try:
                Path(scratch, "bot").rename(out)
            except OSError:
                if not out.exists():  # else another process has just built the same
                    raise
        for old in sorted(builds.glob("[!.]*"), key=os.path.getmtime)[:-_KEEP_BUILDS]:
            shutil.rmtree(old, ignore_errors=True)
    out.touch()
    return out


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    for root in (folder, Path(xiaoer.__file__).parent):
        for path in _files_in(root) if root != folder or any(folder.glob("bot.*")) else ():
            digest.update(f"{path.relative_to(root)}\0".encode())
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:24]


def _files_in(folder: Path) -> Iterator[Path]:
    """Hidden files stay behind: .env must never reach a layer."""
    for path in sorted(folder.iterdir()):
        if not path.name.startswith(".") and path.name != "__pycache__":
            yield from _files_in(path) if path.is_dir() else [path]
