from collections.abc import Iterator

from xiaoer.actions.config import Action
from xiaoer.templating.templates import names_in_expression, names_in_template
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
    for name, backend in config.backends.items():
        at = ("config", "backends", name)
        if not backend.url.startswith(("http://", "https://", "${")):
            yield Finding((*at, "url"), "this is not an address", "Start it with https://.")
        for key, expression in (("ok", backend.ok), ("result", backend.result)):
            for used in sorted(names_in_expression(expression) if expression else ()):
                yield from unknown((*at, key), "name", used, {"body", "status"})


def argument_findings(at: Location, name: str, action: Action, given: set[str]) -> Iterator[Finding]:
    schema = action.parameters or {}
    needed = set(schema.get("required", ())) if action.python else names_in_template(action.route[1]) - {"customer"}
    for missing in sorted(needed - given):
        yield Finding(at, f"`{name}` needs `{missing}`", "Pass it under `with`.")
    if schema.get("additionalProperties") is False:
        for argument in sorted(given):
            yield from unknown((*at, "with", argument), "argument", argument, set(schema["properties"]))
