"""A reply tool's arguments: checked, completed with defaults, and renamed for its channel."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from pydantic import BaseModel, ValidationError

from xiaoer.base import exact_json
from xiaoer.base.bodies import MAX_BODY_BYTES
from xiaoer.replies.config import Parameter, ReplyTool

_PYTHON_TYPES = {"string": str, "integer": int, "boolean": bool, "array": list, "object": dict}


class WrongArgument(Exception):
    def __init__(self, parameter: str, reason: str) -> None:
        super().__init__(parameter)
        self.parameter = parameter[:64]
        self.reason = reason


def fault_in(value: Any, parameter: Parameter) -> str | None:
    if type(value) is not _PYTHON_TYPES[parameter.type]:
        return f"expected {'an' if parameter.type[0] in 'aio' else 'a'} {parameter.type}"
    chosen: Any = value if parameter.type == "array" else [value]
    if parameter.enum and any(one not in parameter.enum for one in chosen):
        return f"expected one of {', '.join(map(str, parameter.enum))}"
    return None


def completed(tool: ReplyTool, arguments: Mapping[str, Any], *, numbers_as_text: bool) -> dict[str, Any]:
    if unknown := arguments.keys() - tool.parameters.keys():
        raise WrongArgument(min(unknown), f"there is no such parameter; use {', '.join(tool.parameters) or 'none'}")
    values = {}
    for name, parameter in tool.parameters.items():
        value = _plain(name, parameter.default if arguments.get(name) is None else arguments[name])
        if numbers_as_text and parameter.type == "string" and type(value) in (int, Decimal):
            value = exact_json.written(Decimal(value))
        if value is None and parameter.required:
            raise WrongArgument(name, "is required")
        if value is not None:
            if fault := fault_in(value, parameter):
                raise WrongArgument(name, fault)
            values[name] = value
    return values


def for_channel(tool: ReplyTool, mapped: Mapping[str, Any], model: type[BaseModel]) -> dict[str, Any]:
    """A refusal names the tool's parameter, which is the one that the caller knows."""
    try:
        checked = model.model_validate(mapped).model_dump(exclude_none=True)
    except ValidationError as failure:
        error = failure.errors()[0]
        blank = error["type"] == "string_pattern_mismatch" and not error["input"].strip()
        reason = "is empty" if blank else error["msg"].removeprefix("Value error, ")
        raise WrongArgument(name_of(tool, str(next(iter(error["loc"]), "parameters"))), reason) from None
    return dict(_plain("parameters", checked))


def as_given(tool: ReplyTool, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """By the tool's own names, as a flow gives them, and not by the channel's."""
    return {name: parameters[tool.target(name)] for name in tool.parameters if tool.target(name) in parameters}


def name_of(tool: ReplyTool, target: str) -> str:
    return next((name for name in tool.parameters if tool.target(name) == target), target)


def _plain(name: str, value: Any) -> Any:
    """A copy, as it will be after the table has held it."""
    try:
        document = exact_json.dumps(value).encode()
    except (TypeError, ValueError, RecursionError):
        raise WrongArgument(name, "is not plain data") from None
    if len(document) > MAX_BODY_BYTES:
        raise WrongArgument(name, f"is over {MAX_BODY_BYTES // 1024} KB")
    copy = exact_json.loads(document)
    if _holds_absurd_number(copy):
        raise WrongArgument(name, "holds a number that is too large or too small to write out")
    return copy


def _holds_absurd_number(value: Any) -> bool:
    waiting = [value]
    for one in waiting:
        waiting += one.values() if isinstance(one, dict) else one if isinstance(one, list) else ()
    return any(isinstance(one, Decimal) and exact_json.is_absurd(one) for one in waiting)
