from collections.abc import Iterator

from xiaoer.base.text import bare, fold
from xiaoer.tooling.compiler.findings import Finding
from xiaoer.tooling.compiler.source import BotSource


def errors(source: BotSource) -> Iterator[Finding]:
    bot = source.definition
    owners: dict[str, str] = {}
    for name, examples in bot.examples.items():
        for index, example in enumerate(examples):
            owner = owners.setdefault(bare(example) or fold(example), name)
            if owner != name:
                at = ("flows" if name in bot.flows else "intents", name, "examples", index)
                yield Finding(at, f"`{name}` shares the example “{example}” with `{owner}`", "Keep it in one of them.")
