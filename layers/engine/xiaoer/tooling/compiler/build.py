"""Compiles a bot: checks it, trains its classifier and indexes its files."""

import hashlib
import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

import xiaoer
from xiaoer.base import exact_json
from xiaoer.bot.compiled import DEFINITION, FILES
from xiaoer.nlp.classifier import ARRAYS
from xiaoer.nlp.encoder import Encoder
from xiaoer.nlp.features import Encoders
from xiaoer.tooling.compiler.cache import cache_folder, made_once
from xiaoer.tooling.compiler.encoders.choice import HubUnreachable, encoders_for, local_model
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.compiler.text_files import repeat_remarks

__all__ = ["cache_folder", "compiled"]

_NOT_CARRIED = ("flows", "knowledge", "catalog", "bot.yaml", "Makefile")  # compiled, or not needed at run time
_KEEP_BUILDS = 200


def compiled(folder: Path, *, exact: bool = False) -> Path:
    """The bot's build, made only if its files or xiaoer have changed since the last.

    If the encoder cannot be downloaded the build is lexical, unless it must be `exact`.
    """
    source = BotSource.read(folder)
    try:
        encoders = encoders_for(source)
    except HubUnreachable as error:
        if exact:
            raise
        print(f"Running without the encoder, on spelling alone: {error.reason}.", file=sys.stderr)
        encoders = {}
    builds = cache_folder() / "bots"
    out = builds / _fingerprint(source, encoders)
    if out.exists():
        repeat_remarks(source.folder, out)
    else:
        made_once(out, lambda scratch: _build(source, encoders, scratch))
        for old in sorted(builds.glob("[!.]*"), key=_last_used)[:-_KEEP_BUILDS]:
            shutil.rmtree(old, ignore_errors=True)
    out.touch()
    return out


def _build(source: BotSource, encoders: Mapping[str, Path], out: Path) -> None:
    from xiaoer.tooling.compiler.indexing import index_knowledge
    from xiaoer.tooling.compiler.training.trainer import train_classifier

    bot = source.definition
    for path in _own_files(source):
        relative = path.relative_to(source.folder)
        if relative.parts[0] not in _NOT_CARRIED:
            (out / FILES / relative).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, out / FILES / relative)
    for name, converted in encoders.items():
        shutil.copytree(converted, out / name, copy_function=_link)
    loaded = Encoders.of_bot(out, Encoder.of_bot(out))
    train_classifier(bot, out, loaded, index_knowledge(source.folder, bot, out, loaded))
    # bot.yaml's defaults are written out, for the functions that read one setting without the whole model.
    document = {**bot.model_dump(exclude_defaults=True), "config": bot.config.model_dump()}
    (out / DEFINITION).write_text(exact_json.dumps(document), encoding="utf-8")


def _link(original: str, copy: str) -> None:
    try:
        os.link(original, copy)
    except OSError:  # a file system without hard links
        shutil.copyfile(original, copy)


def _last_used(build: Path) -> float:
    try:
        return build.stat().st_mtime
    except FileNotFoundError:  # another process is clearing up too
        return 0


def _fingerprint(source: BotSource, encoders: Mapping[str, Path]) -> str:
    parts = [*(each.name for each in encoders.values()), _digest(source.folder, _own_files(source)), _own_digest()]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


@cache
def _own_digest() -> str:
    """Once, as a process goes on running the xiaoer that it started with."""
    package = Path(xiaoer.__file__).parent
    return _digest(package, _files_in(package))


def _digest(root: Path, paths: Iterator[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(os.fsencode(path.relative_to(root)) + b"\0")
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _own_files(source: BotSource) -> Iterator[Path]:
    """Not its tests, nor earlier builds of it, nor a model: that is carried in its converted form only."""
    builds = [path.parent for path in source.folder.glob(f"*/{ARRAYS}")]
    left_out = [source.folder / "tests", *builds, *filter(None, [local_model(source)])]
    return (path for path in _files_in(source.folder) if not any(map(path.is_relative_to, left_out)))


def _files_in(folder: Path) -> Iterator[Path]:
    """Hidden files stay behind: .env must never reach a layer."""
    for path in sorted(folder.iterdir()):
        if not path.name.startswith(".") and path.name != "__pycache__":
            yield from _files_in(path) if path.is_dir() else [path]
