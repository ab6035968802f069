from collections.abc import Iterator

from xiaoer.base.secrets import REFERENCE
from xiaoer.cli.compiler.findings import Finding, strings_at
from xiaoer.cli.compiler.source import BotSource
from xiaoer.cli.project import local_settings


def warnings(source: BotSource) -> Iterator[Finding]:
    seen = {name for name, value in local_settings().items() if value}
    for at, text in strings_at(source.definition.config.model_dump(exclude_defaults=True), ("config",)):
        for name, default in (reference.groups() for reference in REFERENCE.finditer(text)):
            if default is None and name not in seen:
                seen.add(name)
                yield Finding(at, f"{name} is not set here", "Add it to .env, and to the stack's secret.")
