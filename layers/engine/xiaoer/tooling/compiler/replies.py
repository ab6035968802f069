"""Adds to bot.yaml's settings the channels and reply tools of extensions.py, and the files of templates/."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from xiaoer.base.config import Name
from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.channels.registry import IN_APP, TYPES
from xiaoer.replies.config import ChannelConfig, ReplySettings, ReplyTool
from xiaoer.replies.providers import channel_classes_in, channels_in, providers_in
from xiaoer.templating.templates import names_in_template
from xiaoer.tooling.compiler.text_files import read_text, shown

Settings = TypeVar("Settings", bound=ReplySettings)
_SUFFIXES = (".txt", ".md", ".j2")
_FAMILIES = ("webhook", "email", "chat")


def with_replies(config: Settings, folder: Path, extensions: Mapping[str, Any]) -> Settings:
    file = shown(folder / "extensions.py")
    tools = dict(config.reply_tools)
    for name, provider in providers_in(extensions).items():
        tools |= _provided(file, name, provider)
    if mistakes := list(_channel_mistakes(file, extensions)):
        raise Mistakes(*mistakes)
    # A class that bot.yaml does not set up is a channel under its own code.
    in_use = {channel.type for channel in config.channels.values()}
    own = {code: ChannelConfig(type=code) for code in channels_in(extensions) if code not in in_use}
    if config.templates:
        raise Mistakes(Mistake(shown(folder / "bot.yaml"), 0, "unknown key `templates`", "Make files in templates/."))
    added = {
        "channels": {**own, **config.channels},
        "reply_tools": tools,
        "templates": _templates(folder / "templates"),
    }
    return config.model_copy(update=added)


def _provided(file: str, name: str, provider: Callable[[], Mapping[str, Any]]) -> dict[str, ReplyTool]:
    line = provider.__code__.co_firstlineno
    try:
        return TypeAdapter(dict[Name, ReplyTool]).validate_python(provider())
    except ValidationError as failure:
        faults = (f"{'.'.join(map(str, error['loc'])) or 'its result'}: {error['msg']}" for error in failure.errors())
        raise Mistakes(*(Mistake(file, line, f"`{name}` gave a wrong tool: {fault}") for fault in faults)) from None
    except Exception as error:
        raise Mistakes(Mistake(file, line, f"`{name}` raised {type(error).__name__}: {error}")) from None


def _channel_mistakes(file: str, extensions: Mapping[str, Any]) -> Iterator[Mistake]:
    for kind in channel_classes_in(extensions):
        if not hasattr(kind, "code") and not kind.__subclasses__():
            yield Mistake(file, 0, f"`{kind.__name__}` has no `code`", 'Add one, such as code = "ALERT".')
    for code, kind in channels_in(extensions).items():
        if code in TYPES or code in IN_APP or not (isinstance(code, str) and code.replace("-", "_").isidentifier()):
            yield Mistake(file, 0, f"`{code}` cannot be the code of `{kind.__name__}`", "Choose a name of its own.")
        if inspect.isabstract(kind):
            yield Mistake(file, 0, f"`{kind.__name__}` lacks `{min(kind.__abstractmethods__)}`", "Add that method.")
        if kind.family not in _FAMILIES:
            yield Mistake(file, 0, f"unknown family `{kind.family}`", f"Use one of: {', '.join(_FAMILIES)}.")


def _templates(folder: Path) -> dict[str, dict[str, str]]:
    """`receipt.zh.txt` is `receipt` in Chinese. `receipt.txt` is for any language that has no file of its own."""
    templates: dict[str, dict[str, str]] = {}
    mistakes = []
    for path in sorted(folder.glob("[!.]*"), key=lambda path: ("." in path.stem, path)):
        name, _, language = path.stem.partition(".")
        if (
            path.suffix.lower() not in _SUFFIXES
            or not path.is_file()
            or not name.replace("-", "").replace("_", "").isalnum()
        ):
            mistakes.append(Mistake(shown(path), 0, "this is not a template", "Name it like receipt.en.txt."))
            continue
        text = read_text(path).replace("\r\n", "\n")
        try:
            names_in_template(text)
        except ValueError as error:
            mistakes.append(Mistake(shown(path), 0, str(error)))
        templates.setdefault(name, {})[language.lower().replace("_", "-") or "en"] = text
    if mistakes:
        raise Mistakes(*mistakes)
    return templates
