from collections.abc import Iterator

from xiaoer.chain.intents import Intent
from xiaoer.flows.definitions import Flow
from xiaoer.tooling.compiler.findings import Finding
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.compiler.yaml_files import Location


def errors(source: BotSource) -> Iterator[Finding]:
    owners: dict[str, str] = {}
    for at, name, topic in _declared(source):
        if (owner := owners.setdefault(topic, name)) != name:
            yield Finding(at, f"`{name}` shares the topic `{topic}` with `{owner}`", "Keep it in one of them.")


def warnings(source: BotSource) -> Iterator[Finding]:
    if not source.definition.config.understanding.topics:
        for at, name, _ in list(_declared(source))[:1]:
            hint = "Put `understanding: {topics: shop}` in bot.yaml."
            yield Finding(at, f"`{name}` declares topics, but the bot has them off", hint)


def notes(source: BotSource) -> Iterator[Finding]:
    if topics := source.definition.undeclared_topics:
        hint = "Nothing needs changing. To serve one in a way of your own, add `topics:` to a flow or an intent."
        said = "on these topics the bot answers from your files, and offers a person if they have no answer"
        at = ("config", "understanding", "topics")
        yield Finding(at, f"{said}: {', '.join(topics)}", hint)


def _declared(source: BotSource) -> Iterator[tuple[Location, str, str]]:
    bot = source.definition
    entries: dict[str, Flow | Intent] = {**bot.flows, **bot.intents}
    for name, entry in entries.items():
        for index, topic in enumerate(entry.topics):
            yield ("flows" if name in bot.flows else "intents", name, "topics", index), name, topic
