import re
from collections.abc import Iterator, Mapping

from xiaoer.actions.config import READINGS, Action, Backend, SettlingRead
from xiaoer.templating.templates import names_in_expression, names_in_template
from xiaoer.templating.texts import strings_in
from xiaoer.tooling.compiler.findings import Finding, unknown
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.compiler.yaml_files import Location


def findings(source: BotSource) -> Iterator[Finding]:
    config = source.definition.config
    for name, action in config.actions.items():
        at = ("config", "actions", name)
        if action.backend:
            yield from unknown(
                (*at, "backend"), "backend", action.backend, set(config.backends), "Add it to `backends`."
            )
        if action.python and name not in source.extensions:
            yield Finding(at, f"extensions.py has no action `{name}`", "Write it there, marked with @action().")
        yield from _reading_findings(at, action)
        if action.settle:
            yield from _settling_findings((*at, "settle"), action.settle, config.actions)
    for name, backend in config.backends.items():
        at = ("config", "backends", name)
        if not backend.url.startswith(("http://", "https://", "${")):
            yield Finding((*at, "url"), "this is not an address", "Start it with https://.")
        yield from _reading_findings(at, backend)


def _reading_findings(at: Location, owner: Action | Backend) -> Iterator[Finding]:
    for key in READINGS:
        for used in sorted(names_in_expression(getattr(owner, key) or "true")):
            yield from unknown((*at, key), "name", used, {"body", "status"})


def _settling_findings(at: Location, settle: SettlingRead, actions: Mapping[str, Action]) -> Iterator[Finding]:
    yield from unknown((*at, "action"), "action", settle.action, set(actions))
    if read := actions.get(settle.action):
        if read.writes:
            yield Finding((*at, "action"), f"`{settle.action}` writes", "Name a read that would show this write.")
        yield from argument_findings(at, settle.action, read, set(settle.arguments))
    if "found" not in names_in_expression(settle.condition):
        yield Finding((*at, "if"), "this condition does not look at the read's result", "The result is `found`.")


def argument_findings(at: Location, name: str, action: Action, given: set[str]) -> Iterator[Finding]:
    schema = action.parameters or {}
    needed = set(schema.get("required", ())) if action.python else names_in_template(action.route[1]) - {"customer"}
    if action.body is not None:
        needed |= {name for text in strings_in(action.body) for name in names_in_template(text)} - {"customer"}
    elif action.graphql is not None:
        needed |= set(re.findall(r"\$(\w+)\s*:\s*[\w\[\]!]+!(?![\]!]|\s*=)", action.graphql))
    for missing in sorted(needed - given - {str(action.key_as)}):
        yield Finding(at, f"`{name}` needs `{missing}`", "Pass it under `with`.")
    if schema.get("additionalProperties") is False:
        for argument in sorted(given):
            yield from unknown((*at, "with", argument), "argument", argument, set(schema["properties"]))
