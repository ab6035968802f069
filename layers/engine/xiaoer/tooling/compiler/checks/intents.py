from collections.abc import Iterator

from xiaoer.templating.templates import names_in_template
from xiaoer.templating.texts import strings_in
from xiaoer.tooling.compiler.checks.actions import argument_findings
from xiaoer.tooling.compiler.findings import Finding, unknown
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.compiler.yaml_files import yaml_in


def findings(source: BotSource) -> Iterator[Finding]:
    config, knowledge = source.definition.config, source.folder / "knowledge"
    files = {path.relative_to(knowledge).as_posix() for path in knowledge.rglob("*") if path.is_file()}
    files -= {path.name for path in yaml_in(knowledge, "intents")}
    for name, intent in source.definition.intents.items():
        at = ("intents", name)
        for document in intent.documents:
            yield from unknown((*at, "documents"), "document", document, files, "Give its path under knowledge/.")
        if intent.agent:
            yield from unknown((*at, "agent"), "agent", intent.agent, set(config.agent_names))
        known = {"customer", "focus", "language", *(["result"] if intent.action else [])}
        for template in strings_in([intent.answer, intent.arguments]):
            for used in sorted(names_in_template(template)):
                yield from unknown((*at, "answer"), "name", used, known)
        if intent.action in config.actions:
            action = config.actions[intent.action]
            default = [f"{intent.needs_object}_id"] if intent.needs_object else []
            given = set(default if intent.arguments is None else intent.arguments)
            yield from argument_findings((*at, "action"), intent.action, action, given)
            if action.writes:
                yield Finding((*at, "action"), f"`{intent.action}` writes", "Only a flow can write, after `confirm`.")
        elif intent.action:
            yield from unknown((*at, "action"), "action", intent.action, set(config.actions))
