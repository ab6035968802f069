import re
from collections.abc import Iterator
from contextlib import suppress

from phonenumbers import SUPPORTED_REGIONS

from xiaoer.base.secrets import REFERENCE, MissingSecret, resolve
from xiaoer.tooling.compiler.findings import Finding, strings_at
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.project import local_settings

_LANGUAGE = re.compile(r"(?!(?:cn|ch|chn|eng)\b)[a-z]{2,3}(?:-[a-z0-9]+)*")


def errors(source: BotSource) -> Iterator[Finding]:
    config = source.definition.config
    for index, language in enumerate(config.languages):
        if not _LANGUAGE.fullmatch(language):
            mend = "Write zh for Chinese and en for English."
            yield Finding(("config", "languages", index), f"`{language}` is not a language's code", mend)
    if config.region not in SUPPORTED_REGIONS:
        mend = "Write one in capitals, such as CN, US or GB."
        yield Finding(("config", "region"), f"`{config.region}` is not a country's code", mend)


def warnings(source: BotSource) -> Iterator[Finding]:
    config, settings = source.definition.config, local_settings()
    seen = {name for name, value in settings.items() if value}
    for at, text in strings_at(config.model_dump(exclude_defaults=True), ("config",)):
        for name, default in (reference.groups() for reference in REFERENCE.finditer(text)):
            if default is None and name not in seen:
                seen.add(name)
                yield Finding(at, f"{name} is not set here", "Add it to .env, and to the stack's secret.")
    for name, backend in config.backends.items():
        with suppress(MissingSecret):
            url = resolve(backend.url, settings.get)
            if url and backend.url.startswith("${") and not url.startswith(("http://", "https://")):
                problem = f"{backend.url} is not an address here"
                yield Finding(
                    ("config", "backends", name, "url"), problem, "Start it with http:// or https:// in .env."
                )
