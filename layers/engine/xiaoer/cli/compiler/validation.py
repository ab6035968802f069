"""Says pydantic's errors as mistakes in a file."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from xiaoer.base.mistakes import Mistake, Mistakes, suggest
from xiaoer.cli.compiler.yaml_files import Location, YamlFile
from xiaoer.flows.definitions import STEPS
from xiaoer.templating.texts import CHECKING

Model = TypeVar("Model", bound=BaseModel)


def validated(model: type[Model], data: Any, file: YamlFile, at: Location = ()) -> Model:
    try:
        return model.model_validate({} if data is None else data, context=CHECKING)
    except ValidationError as failure:
        raise Mistakes(*(_mistake(model, error, file, at) for error in failure.errors())) from None


def _mistake(model: type[BaseModel], error: Mapping[str, Any], file: YamlFile, at: Location) -> Mistake:
    location = (*at, *error["loc"])
    key = next((part for part in reversed(location) if isinstance(part, str) and part.isidentifier()), "the file")
    match error["type"]:
        case "extra_forbidden":
            key = str(location[-1])
            return file.mistake(location, f"unknown key `{key}`", suggest(key, _keys_at(model, error["loc"][:-1])))
        case "missing":
            return file.mistake(location, f"`{key}` is missing", "Add it.")
        case "unknown_step":
            step = error["input"]
            name = str(next(iter(step), "") if isinstance(step, dict) else step)
            return file.mistake(location, f"unknown step `{name}`", suggest(name, STEPS))
        case "model_type" | "dict_type":
            return file.mistake(location, f"{key}: expected keys and values", "Write them as `key: value`.")
    problem, _, mend = error["msg"].removeprefix("Value error, ").partition("; ")
    return file.mistake(location, f"{key}: {problem}", f"{mend[:1].upper()}{mend[1:]}." if mend else "")


def _keys_at(model: type[BaseModel], location: Sequence[str | int]) -> list[str]:
    for part in location:
        if isinstance(part, str) and part.strip("()") in STEPS and part.startswith("("):
            model = STEPS[part.strip("()")]
        else:
            fields = {field.alias or name: field for name, field in model.model_fields.items()}
            model = (_model_in(fields[part].annotation) if isinstance(part, str) and part in fields else None) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, reversed(get_args(annotation)))), None)
