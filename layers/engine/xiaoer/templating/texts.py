"""The types of a bot's texts, templates and conditions. They are parsed when a bot is compiled, not when loaded."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

CHECKING = "checking"  # the validation context under which templates are parsed


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from strings_in(child)


def _check_templates(value: Any, info: ValidationInfo) -> Any:
    if info.context == CHECKING:
        from xiaoer.templating.templates import names_in_template

        for template in strings_in(value):
            names_in_template(template)
    return value


def _check_expression(value: str, info: ValidationInfo) -> str:
    if info.context == CHECKING:
        from xiaoer.templating.templates import names_in_expression

        names_in_expression(value)
    return value


def _check_text(value: Any) -> Any:
    if isinstance(value, dict) and None in list(value.values())[1:]:
        raise ValueError(
            "a comma cut this text, or a translation is empty; put quotes around a text that holds a comma"
        )
    if isinstance(value, dict) and not all(isinstance(part, str) for part in value.values()):
        raise ValueError("YAML read this as a mapping; put quotes around a text that starts with {{ or holds ': '")
    if isinstance(value, bool | list) or value in (None, {}):
        raise ValueError("expected a text, or one for each language such as {en: …, zh: …}")
    return value if isinstance(value, dict) else str(value)


def _as_expression(value: Any) -> Any:
    if isinstance(value, dict):
        raise ValueError("YAML read this as a mapping; write the condition without {{ }}")
    return str(value).lower() if isinstance(value, bool) else value


PlainText = Annotated[str | dict[str, str], BeforeValidator(_check_text)]
Text = Annotated[PlainText, AfterValidator(_check_templates)]
Template = Annotated[str, AfterValidator(_check_templates)]
Templated = Annotated[Any, AfterValidator(_check_templates)]
Expression = Annotated[str, BeforeValidator(_as_expression), AfterValidator(_check_expression)]
