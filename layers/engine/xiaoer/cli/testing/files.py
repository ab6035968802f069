"""Reads a bot's tests, and checks the names in them against the bot."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.bot.definition import BotDefinition
from xiaoer.cli.compiler.findings import Finding, unknown
from xiaoer.cli.compiler.validation import validated
from xiaoer.cli.compiler.yaml_files import YamlFile, yaml_in
from xiaoer.cli.testing.cases import CONFIRM, ConversationTest


@dataclass(frozen=True)
class PlacedTest:
    test: ConversationTest
    file: YamlFile
    index: int

    def place(self, *location: str | int) -> str:
        return f"{self.file.name}:{self.file.mistake((self.index, *location), '').line}"


def read_tests(folder: Path, bot: BotDefinition | None) -> tuple[list[PlacedTest], list[Mistake]]:
    tests: list[PlacedTest] = []
    mistakes: list[Mistake] = []
    for path in yaml_in(folder / "tests", "**/*"):
        try:
            file = YamlFile.read(path)
        except Mistakes as found:
            mistakes += found.mistakes
            continue
        if not isinstance(file.data or [], list):
            mistakes.append(file.mistake((), "expected a list of tests", "Start each with `- name:`."))
            continue
        for index, entry in enumerate(file.data or []):
            try:
                test = validated(ConversationTest, entry, file, (index,))
            except Mistakes as found:
                mistakes += found.mistakes
                continue
            tests.append(PlacedTest(test, file, index))
            for finding in _unknown_names(test, bot) if bot else ():
                mistakes.append(file.mistake((index, *finding.location), finding.problem, finding.mend))
    return tests, mistakes


def _unknown_names(test: ConversationTest, bot: BotDefinition) -> Iterator[Finding]:
    actions = set(bot.config.actions)
    slots = {slot for flow in bot.flows.values() for slot in flow.slots}
    for name in test.stubs:
        yield from unknown(("stubs", name), "action", name, actions)
    for index, turn in enumerate(test.turns):
        named = {"stubs": turn.stubs, "fail": turn.fail, "calls": [name for use in turn.calls for name in use]}
        for key, names in named.items():
            for name in names:
                yield from unknown(("turns", index, key, name), "action", name, actions)
        for name in turn.slots:
            yield from unknown(("turns", index, "slots", name), "slot", name, slots)
        if turn.asks:
            yield from unknown(("turns", index, "asks"), "slot", turn.asks, {*slots, CONFIRM})
