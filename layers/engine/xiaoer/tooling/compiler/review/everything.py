from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.tooling.compiler.catalogue.folder import read_catalogue
from xiaoer.tooling.compiler.documents.folder import read_knowledge
from xiaoer.tooling.compiler.encoders.choice import encoders_for, local_model
from xiaoer.tooling.compiler.review import (
    actions,
    braces,
    columns,
    examples,
    paths,
    settings,
    strays,
    topics,
    translations,
)
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.testing.files import read_tests

_ERRORS = (paths.errors, examples.errors, braces.errors, settings.errors, topics.errors)
_WARNINGS = (
    paths.warnings,
    actions.warnings,
    translations.warnings,
    settings.warnings,
    braces.warnings,
    strays.warnings,
    topics.warnings,
)


def review(folder: Path) -> tuple[set[Mistake], set[Mistake]]:
    """The bot's errors, and its warnings."""
    source = BotSource.read_despite_mistakes(folder)
    errors = {*source.mistakes, *read_tests(source)[1], *(found for check in _ERRORS for found in source.run(check))}
    errors.update(_what_a_build_would_refuse(source))
    warnings = [*source.doubts, *(found for check in _WARNINGS for found in source.run(check))]
    return errors, _headed("warning", warnings)


def notes(folder: Path) -> set[Mistake]:
    """What is worth saying, and fails nothing."""
    source = BotSource.read_despite_mistakes(folder)
    return _headed("note", [*source.run(actions.notes), *source.run(topics.notes)])


def _headed(heading: str, found: Iterable[Mistake]) -> set[Mistake]:
    return {replace(mistake, problem=f"{heading}: {mistake.problem}") for mistake in found}


def _what_a_build_would_refuse(source: BotSource) -> Iterator[Mistake]:
    """Without downloading, embedding or training."""
    for read in (
        lambda: read_knowledge(source.folder / "knowledge"),
        lambda: columns.mention_attributes(read_catalogue(source.folder, source.definition.config.catalog)),
        lambda: local_model(source) and encoders_for(source),
    ):
        try:
            read()
        except Mistakes as found:
            yield from found.mistakes
