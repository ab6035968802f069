"""JSON Schemas of a bot's YAML files, for editors. They come from the models that load those files."""

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from xiaoer.base.config import to_seconds
from xiaoer.bot.definition import BotConfig
from xiaoer.chain.intents import Intent
from xiaoer.channels.registry import TYPES, Channels
from xiaoer.flows.definitions import Flow
from xiaoer.replies.config import ChannelConfig
from xiaoer.tooling.testing.cases import ConversationTest

_FILES: dict[str, tuple[str, Any]] = {
    "bot": ("bot.yaml", BotConfig),
    "flow": ("flows/*.yaml", Flow),
    "intents": ("knowledge/intents.yaml", dict[str, Intent]),
    "tests": ("tests/*.yaml", list[ConversationTest]),
}
_SECRET = {"type": "string", "pattern": r"\$\{"}  # any setting of a channel may be a `${NAME}`
# What the models' own validators take as short for a whole entry.
_SHORT_FORMS: dict[str, JsonSchemaValue] = {
    "ButtonTemplate": {"type": "string"},
    "FixedChoice": {"type": ["string", "number", "boolean", "object"]},
    "Slot": {"type": "null"},
    "Validation": {"type": "object", "propertyNames": {"enum": ["if", "condition", "else", "say"]}, "minProperties": 2},
}


class _AsWritten(GenerateJsonSchema):
    """Describes what people may write, which is looser than what the models hold."""

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        # No patterns: to an editor, \w is ASCII alone, and names may be Chinese.
        return {"type": ["string", "number"]}

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        function = schema["function"]["function"]
        if function is to_seconds:
            return {"type": ["string", "number"], "pattern": r"^[0-9.]+ *(ms|s|m|h|d)?$", "examples": ["5s", "30m"]}
        if getattr(function, "__name__", "") in ("_as_expression", "_as_typed"):
            return {"type": ["string", "number", "boolean"]}
        return super().function_before_schema(schema)

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        whole, name = super().model_schema(schema), schema["cls"].__name__
        for noise in ("title", "description"):  # a class's name and docstring are for its maintainers
            whole.pop(noise, None)
        return {"anyOf": [whole, _SHORT_FORMS[name]]} if name in _SHORT_FORMS else whole

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schemas() -> dict[str, JsonSchemaValue]:
    found = {
        name: {"$schema": _AsWritten.schema_dialect, **_schema_of(model), "title": f"xiaoer: {files}"}
        for name, (files, model) in _FILES.items()
    }
    _add_channel_types(found["bot"]["$defs"])
    return found


def _schema_of(model: Any) -> JsonSchemaValue:
    return TypeAdapter(model).json_schema(schema_generator=_AsWritten)


def _add_channel_types(definitions: dict[str, Any]) -> None:
    """Any other `type` is allowed, as extensions.py may bring its own."""
    channel = definitions["ChannelConfig"]
    channel["properties"]["type"]["examples"] = sorted(TYPES)
    channel["allOf"] = []
    channels = Channels({name: ChannelConfig(type=name) for name in TYPES}, lambda name: None)
    for name in sorted(TYPES):
        settings = _schema_of(channels.kind(name).Settings)
        definitions.update(settings.pop("$defs", {}))
        own = {key: {"anyOf": [setting, _SECRET]} for key, setting in settings["properties"].items()}
        settings["properties"] = own | {key: {} for key in channel["properties"]}
        channel["allOf"].append({"if": {"properties": {"type": {"const": name}}}, "then": settings})
