"""Says pydantic's errors as mistakes in a file."""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from xiaoer.base.mistakes import Mistakes, suggest
from xiaoer.flows.definitions import STEPS, FixedChoice
from xiaoer.templating.texts import CHECKING
from xiaoer.tooling.compiler.yaml_files import Location, YamlFile

Model = TypeVar("Model", bound=BaseModel)
_TAGS: dict[str | int, type[BaseModel]] = {"(list)": FixedChoice, **{f"({key})": step for key, step in STEPS.items()}}
_SAID = {
    "string_type": ("expected a text", "Write one, in quotes."),
    "list_type": ("expected a list", "Write [one, two], or start a line with `- ` for each."),
    "(model|dict|model_attributes)_type": ("expected keys and values", "Write them as `key: value`."),
    "bool_.*": ("expected true or false", "Write one of them."),
    "int_.*": ("expected a whole number", "Write one in digits."),
    "(float|decimal)_.*": ("expected a number", "Write one in digits."),
    "date_.*": ("expected a date", "Write one such as 2027-01-31."),
}
_IN_OTHER_TOOLS = {
    **dict.fromkeys(["bot", "expect", "reply", "response"], "says"),
    **dict.fromkeys(["args", "arguments", "params", "body"], "with"),
    **dict.fromkeys(["question", "prompt"], "ask"),
    **dict.fromkeys(["options", "values"], "choices"),
}


@dataclass(frozen=True)
class Flaw:
    path: Location  # of the value that is wrong, or of the mapping that lacks a key
    problem: str
    mend: str
    meant: str | None = None  # the key that was probably meant
    lacks: str | None = None


def validated(model: type[Model], data: Any, file: YamlFile, at: Location = ()) -> Model:
    result = examined(model, {} if data is None else data)
    if isinstance(result, list):
        raise Mistakes(*(file.mistake((*at, *flaw.path), flaw.problem, flaw.mend) for flaw in result))
    return result


def examined(model: type[Model], data: Any) -> Model | list[Flaw]:
    try:
        return model.model_validate(data, context=CHECKING)
    except ValidationError as failure:
        flaws = [_flaw(model, error, data) for error in failure.errors()]
    except (RecursionError, OverflowError, SyntaxError, MemoryError):  # as Jinja and `re` give up
        return [Flaw((), "a template or pattern here is too large or too deeply nested", "Make it simpler.")]
    misspelt = {(flaw.path[:-1], flaw.meant) for flaw in flaws if flaw.meant}
    # A union fails once for each of its members, and the last is the most general.
    distinct = {(flaw.path, flaw.lacks): flaw for flaw in flaws}
    return [flaw for key, flaw in distinct.items() if key not in misspelt]


def _flaw(model: type[BaseModel], error: Mapping[str, Any], data: Any) -> Flaw:
    path, value = _path_in(data, error["loc"]), error["input"]
    match error["type"]:
        case "extra_forbidden":
            return _unknown_key(path, str(error["loc"][-1]), value, _keys_at(model, error["loc"][:-1]))
        case "missing":
            return Flaw(path, f"`{error['loc'][-1]}` is missing", "Add it.", lacks=error["loc"][-1])
        case "unknown_step":
            return _unknown_step(path, value)
    problem, mend = _explained(error)
    key = next((part for part in reversed(path) if isinstance(part, str)), None)
    return Flaw(path, f"{key}: {problem}" if key else problem, mend)


def _unknown_key(path: Location, key: str, value: Any, known: list[str]) -> Flaw:
    if (ours := _IN_OTHER_TOOLS.get(key, "")) in known:
        return Flaw(path, f"unknown key `{key}`", f"Did you mean `{ours}`?", ours)
    if key in ("method", "path", "url") and "get" in known:
        return Flaw(path, f"unknown key `{key}`", "The method is the key and the path its value, as in `get: /orders`.")
    meant = _nearest([key], known)
    if value is None and not meant:
        mend = "If it is the end of a text, put quotes around that text: a comma cut it."
    elif key in STEPS and key != "if" and not meant and STEPS.keys() & known:
        mend = f"It is a step of its own, so start it with `- {key}:`."
    else:
        mend = suggest(key, known, "Take it out.")
    return Flaw(path, f"unknown key `{key}`", mend, meant[1] if meant else None)


def _unknown_step(path: Location, step: Any) -> Flaw:
    if isinstance(step, dict) and (meant := _nearest(step, STEPS)):
        return Flaw((*path, meant[0]), f"unknown step `{meant[0]}`", suggest(meant[0], STEPS), meant[1])
    name = str(next(iter(step), "") if isinstance(step, dict) else step or "")
    if name in STEPS:
        return Flaw(path, f"the step `{name}` has no value", f"Write `{name}: {'true' if name == 'end' else '…'}`.")
    return Flaw(path, f"unknown step `{name}`", suggest(name, STEPS))


def _nearest(written: Iterable[str], known: Iterable[str]) -> tuple[str, str] | None:
    pairs = ((key, near) for key in written for near in difflib.get_close_matches(key.lower(), list(known), n=1))
    return next(pairs, None)


def _explained(error: Mapping[str, Any]) -> tuple[str, str]:
    kind, value = error["type"], error["input"]
    if kind == "literal_error":
        allowed = [word.strip("'").lower() for word in re.split(", | or ", error["ctx"]["expected"])]
        return f"`{value}` cannot be used here", suggest(str(value), allowed)
    if kind == "string_pattern_mismatch" and error["ctx"]["pattern"].startswith((r"^\w", r"^[^\W")):
        return f"`{value}` cannot be a name", "Use letters, digits and _, and start with a letter."
    if kind in ("too_short", "string_too_short", "string_pattern_mismatch") and not str(value).strip("[]{} "):
        return "this is empty", "Fill it in."
    for kinds, said in _SAID.items():
        if re.fullmatch(kinds, kind):
            return said
    problem, _, mend = error["msg"].removeprefix("Value error, ").replace("Input should", "it must").partition("; ")
    return problem, f"{mend[:1].upper()}{mend[1:]}." if mend else ""


def _path_in(data: Any, location: Sequence[str | int]) -> Location:
    """pydantic's location, less its union tags and whatever else the data does not have."""
    path: Location = ()
    for part in location:
        if part in (data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()):
            data, path = data[part], (*path, part)
    return path


def _keys_at(model: type[BaseModel], location: Sequence[str | int]) -> list[str]:
    for part in location:
        fields: dict[str | int, Any] = {field.alias or name: field for name, field in model.model_fields.items()}
        model = _TAGS.get(part) or (_model_in(fields[part].annotation) if part in fields else None) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, reversed(get_args(annotation)))), None)
