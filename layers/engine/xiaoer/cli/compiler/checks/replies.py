from collections.abc import Iterator

from pydantic import ValidationError

from xiaoer.channels.registry import TYPES, channel_class
from xiaoer.cli.compiler.checks.flows import located_steps
from xiaoer.cli.compiler.findings import Finding, unknown
from xiaoer.cli.compiler.source import BotSource
from xiaoer.flows.definitions import Reply


def findings(source: BotSource) -> Iterator[Finding]:
    config = source.definition.config
    for name, channel in config.channels.items():
        at = ("config", "channels", name)
        yield from unknown((*at, "type"), "channel type", channel.type, set(TYPES))
        try:
            if channel.type in TYPES:
                channel_class(channel.type).Settings.model_validate(channel.model_extra)
        except ValidationError as failure:
            yield from (Finding((*at, *e["loc"]), f"{e['loc'][0]}: {e['msg']}") for e in failure.errors())
    for name, tool in config.reply_tools.items():
        yield from unknown(("config", "reply_tools", name, "channel"), "channel", tool.channel, set(config.channels))
    if config.handoff.notify:
        yield from unknown(
            ("config", "handoff", "notify"), "reply tool", config.handoff.notify, set(config.reply_tools)
        )
    for name, flow in source.definition.flows.items():
        for location, _, step in located_steps(("flows", name), flow):
            if isinstance(step, Reply):
                yield from unknown(location, "reply tool", step.reply, set(config.reply_tools))
