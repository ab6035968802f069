"""Placeholders as other tools write them. Here they are sent as they stand."""

import re
from collections.abc import Iterator

from xiaoer.flows.run import BUILT_IN_NAMES
from xiaoer.tooling.compiler.checks.flows import names_set_by
from xiaoer.tooling.compiler.findings import Finding, strings_at
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.compiler.yaml_files import Location

_JINJA = re.compile(r"\{[{%].*?[%}]\}", re.DOTALL)
_IN_TEXT = re.compile(r"\$?\{ *(?P<value>(?P<name>\w+)[\w.]*) *\}")
_IN_PATH = re.compile(r"(?<!\$)\{(\w+)\}|<(\w+)>|(?<=/):(\w+)")


def errors(source: BotSource) -> Iterator[Finding]:
    for name, action in source.definition.config.actions.items():
        if not action.python and (found := _IN_PATH.search(_JINJA.sub("", action.route[1]))):
            yield _unfilled(("config", "actions", name, action.route[0].lower()), found[0], "".join(found.groups("")))


def warnings(source: BotSource) -> Iterator[Finding]:
    bot = source.definition
    known = {*BUILT_IN_NAMES, "item", "result", *(name for flow in bot.flows.values() for name in names_set_by(flow))}
    for at, text in strings_at(bot.model_dump(include={"flows", "intents"}, by_alias=True)):
        for found in _IN_TEXT.finditer(_JINJA.sub("", text)):
            if found["name"] in known and "examples" not in at:
                yield _unfilled(at, found[0], found["value"])


def _unfilled(at: Location, written: str, value: str) -> Finding:
    return Finding(at, f"`{written}` is not filled in", f"Write `{{{{ {value} }}}}`.")
