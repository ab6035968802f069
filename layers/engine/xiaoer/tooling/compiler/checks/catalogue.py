from collections.abc import Iterator

from xiaoer.dialogue.plans import CATALOG
from xiaoer.tooling.compiler.catalogue.folder import SOURCE
from xiaoer.tooling.compiler.checks.actions import argument_findings
from xiaoer.tooling.compiler.findings import Finding, unknown
from xiaoer.tooling.compiler.source import BotSource


def findings(source: BotSource) -> Iterator[Finding]:
    if CATALOG in source.definition.intents and (source.folder / SOURCE).is_dir():
        yield Finding(("intents", CATALOG), "with a catalogue, this is a built-in intent's name", "Rename it.")
    config, at = source.definition.config, ("config", "catalog", "live")
    if (name := config.catalog.live) is None:
        return
    yield from unknown(at, "action", name, set(config.actions))
    if action := config.actions.get(name):
        yield from argument_findings(at, name, action, {"product_ids"})
        if action.writes:
            yield Finding(at, f"`{name}` writes", "Name an action that only reads.")
