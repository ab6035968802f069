"""Channels and their settings, reply tools against their channels, and every place that names a tool."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from xiaoer.base.mistakes import suggest
from xiaoer.base.secrets import REFERENCE
from xiaoer.channels.registry import IN_APP, TYPES, Channels
from xiaoer.flows.definitions import Reply
from xiaoer.replies.arguments import fault_in
from xiaoer.replies.channel import Channel
from xiaoer.replies.config import IDE_CARD, IDE_TEXT, ReplySettings, ReplyTool
from xiaoer.replies.providers import channels_in, providers_in
from xiaoer.templating.templates import names_in_template
from xiaoer.templating.texts import strings_in
from xiaoer.tooling.compiler.checks.flows import located_steps
from xiaoer.tooling.compiler.findings import Finding, unknown
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.compiler.yaml_files import Location


def findings(source: BotSource) -> Iterator[Finding]:
    config = source.definition.config
    types = {*TYPES, *channels_in(source.extensions)}
    usable = {name: channel for name, channel in config.channels.items() if channel.type in types}
    channels = Channels(usable, lambda _: None, lambda: source.extensions)
    for name, channel in config.channels.items():
        at: Location = ("config", "channels", name)
        yield from unknown((*at, "type"), "channel type", channel.type, types)
        if name in IN_APP:
            yield Finding(at, f"`{name}` is a built-in channel", "Choose another name.")
        elif name in usable:
            yield from _settings(at, channels.kind(name), channel.model_extra or {})
    provided = _provided(source)
    for name in config.reply_tools:
        for found in _declared(name, config, channels):
            yield Finding(("extensions.py",), f"{name}: {found.problem}", found.mend) if name in provided else found
    default = config.replies.default_channel
    yield from unknown(
        ("config", "replies", "default_channel"), "channel", default, {*config.channels, IDE_TEXT, IDE_CARD}
    )
    if (mail := config.handoff.mail) and (mail not in config.channels or config.channels[mail].type != "email"):
        yield Finding(("config", "handoff", "mail"), f"`{mail}` is not a channel of type `email`", "Name one that is.")
    if config.handoff.notify:
        yield from _use(("config", "handoff", "notify"), config, config.handoff.notify, {"message": "{{ summary }}"})
        if (tool := config.all_tools.get(config.handoff.notify)) and _reaches_customer(tool, config, channels):
            problem = f"`{config.handoff.notify}` would send the staff's summary to the customer"
            yield Finding(("config", "handoff", "notify"), problem, "Give it a channel that has its own `to` or `url`.")
    for name, flow in source.definition.flows.items():
        for location, _, step in located_steps(("flows", name), flow):
            if isinstance(step, Reply):
                yield from _use(location, config, step.reply, step.arguments)


def _reaches_customer(tool: ReplyTool, config: ReplySettings, channels: Channels) -> bool:
    if tool.channel is None or tool.channel in IN_APP:
        return True
    recipient = channels.kind(tool.channel).recipient if tool.channel in channels else None
    if recipient is None or (config.channels[tool.channel].model_extra or {}).get(recipient):
        return False
    return not any(tool.target(name) == recipient and given.default for name, given in tool.parameters.items())


def _settings(at: Location, kind: type[Channel], settings: Mapping[str, Any]) -> Iterator[Finding]:
    try:
        kind.Settings.model_validate(settings)
    except ValidationError as failure:
        keys = [field.alias or name for name, field in kind.Settings.model_fields.items()]
        for error in failure.errors():
            key, place = str(next(iter(error["loc"]), "settings")), (*at, *error["loc"])
            if error["type"] == "extra_forbidden":
                yield Finding(place, f"unknown key `{error['loc'][-1]}`", suggest(key, keys))
            elif error["type"] == "missing":
                yield Finding(place, f"`{error['loc'][-1]}` is missing", "Add it.")
            elif error["type"].endswith("_type") or not REFERENCE.search(str(error["input"])):  # else known at run time
                yield Finding(place, f"{key}: {error['msg'].removeprefix('Value error, ')}")


def _provided(source: BotSource) -> set[str]:
    names: set[str] = set()
    for provider in providers_in(source.extensions).values():
        with suppress(Exception):  # it has been reported, where the bot was read
            names.update(provider())
    return names


def _declared(name: str, config: ReplySettings, channels: Channels) -> Iterator[Finding]:
    at, tool = ("config", "reply_tools", name), config.reply_tools[name]
    target = tool.channel or IDE_TEXT
    yield from unknown((*at, "channel"), "channel", target, {*config.channels, *IN_APP})
    if tool.enabled and target in channels:
        yield from _tool(at, tool, channels.kind(target), config)


def _tool(at: Location, tool: ReplyTool, kind: type[Channel], config: ReplySettings) -> Iterator[Finding]:
    taken = kind.Parameters.model_json_schema()
    given = {tool.target(name) for name in tool.parameters}
    variables: Collection[str] = ()
    if tool.template:
        yield from unknown((*at, "template"), "template", tool.template, set(config.templates), "Add it to templates/.")
        variables = {
            name for text in strings_in(config.templates.get(tool.template)) for name in names_in_template(text)
        }
        given.add(kind.text_parameter)
        for name in sorted(set(variables) - tool.parameters.keys()):
            yield Finding((*at, "template"), f"the template needs `{name}`", "Add it to `parameters`.")
    for name in tool.parameters:
        yield from _parameter((*at, "parameters", name), tool, name, taken, is_variable=name in variables)
    for name in sorted(set(taken.get("required", ())) - given):
        yield Finding(at, f"the channel needs `{name}`", f"Add that parameter, or give one `mapped_to: {name}`.")


def _parameter(
    at: Location, tool: ReplyTool, name: str, taken: Mapping[str, Any], *, is_variable: bool
) -> Iterator[Finding]:
    parameter, target, known = tool.parameters[name], tool.target(name), taken["properties"]
    if target not in known and not is_variable and taken.get("additionalProperties") is not True:
        yield Finding(
            at, f"the channel has no parameter `{target}`", suggest(target, known, "`mapped_to` renames one.")
        )
    if any(tool.target(other) == target for other in tool.parameters if other < name):
        yield Finding(at, f"two parameters are mapped to `{target}`", "Keep one of them.")
    forms = known.get(target, {}).get("anyOf", [known.get(target, {})])
    types = [form.get("type") for form in forms if form.get("type") != "null"]
    if None not in types and parameter.type not in types and not (parameter.type == "integer" and "number" in types):
        yield Finding(at, f"the channel takes `{target}` as {' or '.join(types)}", f"Write `type: {types[0]}`.")
    for key, values in (
        ("default", [parameter.default]),
        ("enum", () if parameter.type == "array" else parameter.enum),
    ):
        if fault := next(filter(None, (fault_in(value, parameter) for value in values if value is not None)), None):
            yield Finding((*at, key), f"{key}: {fault}", "Change it, or the parameter's `type`.")


def _use(at: Location, config: ReplySettings, name: str, arguments: Mapping[str, Any]) -> Iterator[Finding]:
    yield from unknown(at, "reply tool", name, set(config.tool_names))
    tool = config.all_tools.get(name)
    if tool is None or not tool.enabled:
        return
    for key, value in arguments.items():
        parameter = tool.parameters.get(key)
        if parameter is None:
            yield Finding((*at, "with", key), f"`{name}` has no parameter `{key}`", suggest(key, tool.parameters))
        elif isinstance(value, str) and "{" not in value and (fault := fault_in(value, parameter)):
            yield Finding((*at, "with", key), f"{key}: {fault}")
    for key, parameter in tool.parameters.items():
        if parameter.required and parameter.default is None and key not in arguments:
            yield Finding(at, f"`{name}` needs `{key}`", "Give it, or give the parameter a default.")
    template = arguments.get("template") if name == "template_message" and name not in config.reply_tools else None
    if isinstance(template, str) and "{" not in template:
        yield from unknown(
            (*at, "with", "template"), "template", template, set(config.templates), "Add it to templates/."
        )
