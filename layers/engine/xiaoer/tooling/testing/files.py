"""Reads a bot's tests, and checks the names in them against the bot."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.bot.definition import BotDefinition
from xiaoer.tooling.compiler.findings import Finding, unknown
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.compiler.validation import validated
from xiaoer.tooling.compiler.yaml_files import YamlFile, yaml_in
from xiaoer.tooling.testing.cases import CONFIRM, ConversationTest


@dataclass(frozen=True)
class PlacedTest:
    test: ConversationTest
    file: YamlFile
    index: int

    def place(self, *location: str | int) -> str:
        return f"{self.file.name}:{self.file.mistake((self.index, *location), '').line}"


def read_tests(source: BotSource) -> tuple[list[PlacedTest], list[Mistake]]:
    tests: list[PlacedTest] = []
    mistakes: list[Mistake] = []
    for path in yaml_in(source.folder / "tests", "**/*"):
        with _collecting(mistakes):
            file = YamlFile.read(path)
            mistakes += file.mistakes
            if not isinstance(file.data or [], list):
                raise Mistakes(file.mistake((), "expected a list of tests", "Start each with `- name:`."))
            for index, entry in enumerate(file.data or []):
                with _collecting(mistakes):
                    tests.append(PlacedTest(validated(ConversationTest, entry, file, (index,)), file, index))
    for placed in tests:
        found = (finding for finding in _unknown_names(placed.test, source.definition) if not source.explains(finding))
        mistakes += [placed.file.mistake((placed.index, *one.location), one.problem, one.mend) for one in found]
    return tests, mistakes


@contextmanager
def _collecting(mistakes: list[Mistake]) -> Iterator[None]:
    try:
        yield
    except Mistakes as found:
        mistakes += found.mistakes


def _unknown_names(test: ConversationTest, bot: BotDefinition) -> Iterator[Finding]:
    actions = set(bot.config.actions)
    slots = {slot for flow in bot.flows.values() for slot in flow.slots}
    for name in test.stubs:
        yield from unknown(("stubs", name), "action", name, actions)
    for index, turn in enumerate(test.turns):
        named = {
            "stubs": turn.stubs,
            "fail": turn.fail,
            "outcomes": turn.outcomes,
            "calls": [name for use in turn.calls for name in use],
        }
        for key, names in named.items():
            for name in names:
                yield from unknown(("turns", index, key, name), "action", name, actions)
        for name in turn.slots:
            yield from unknown(("turns", index, "slots", name), "slot", name, slots)
        if turn.asks:
            yield from unknown(("turns", index, "asks"), "slot", turn.asks, {*slots, CONFIRM})
