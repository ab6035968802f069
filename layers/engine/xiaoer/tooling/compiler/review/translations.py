import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, get_args

from pydantic import BaseModel

from xiaoer.base.text import HAN
from xiaoer.tooling.compiler.findings import Finding
from xiaoer.tooling.compiler.source import BotSource, built_in_system_flows
from xiaoer.tooling.compiler.yaml_files import Location

_TEXT = str | dict[str, str]
_TAG = re.compile(r"\{[{%].*?[%}]\}", re.DOTALL)
_WORDING = re.compile(rf"[{HAN}]{{2}}|[^\W\d]{{2}} +[^\W\d]")  # not a code, a size or a brand


def warnings(source: BotSource) -> Iterator[Finding]:
    bot, built_in = source.definition, built_in_system_flows()
    files: dict[Location, Any] = {("flows", name): flow for name, flow in bot.flows.items()}
    files |= {("system_flows", name): flow for name, flow in bot.system_flows.items() if flow != built_in[name]}
    files["intents",] = bot.intents
    if not source.explains(Finding(("config", "languages"), "")):
        for at, content in files.items():
            yield from _in_file(list(_texts_in(content, at)), bot.config.languages)


def _in_file(texts: list[tuple[Location, Any]], languages: Sequence[str]) -> Iterator[Finding]:
    for at, text in texts:
        for language in languages if isinstance(text, dict) else ():
            if language not in text and language.split("-")[0] not in text:
                yield Finding(at, f"this text has no `{language}` translation", f"Add `{language}: …`.")
    plain = [at for at, text in texts if isinstance(text, str) and _WORDING.search(_TAG.sub("", text))]
    if plain and len(languages) > 1:
        which = f"this text and {len(plain) - 1} more in the file have" if plain[1:] else "this text has"
        written = ", ".join(f"{language}: …" for language in languages)
        yield Finding(plain[0], f"{which} no translation", f"Write {{{written}}}, or list one language in bot.yaml.")


def _texts_in(value: Any, at: Location) -> Iterator[tuple[Location, Any]]:
    if isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            place, child = (*at, field.alias or name), getattr(value, name)
            yield from [(place, child)] if name in _text_fields(type(value)) else _texts_in(child, place)
    elif isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts_in(child, (*at, key))


@cache
def _text_fields(model: type[BaseModel]) -> set[str]:
    return {name for name, field in model.model_fields.items() if _is_text(field.annotation)}


def _is_text(annotation: Any) -> bool:
    return bool(annotation == _TEXT) or any(map(_is_text, get_args(annotation)))
