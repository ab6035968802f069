"""Sandboxed Jinja, rendered once: a value that looks like a template stays text."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Any
from urllib.parse import quote

import jinja2
from jinja2 import meta, nodes
from jinja2.filters import do_int
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from xiaoer.base import exact_json
from xiaoer.base.logs import BotFault
from xiaoer.language.translations import in_language

Scope = Mapping[str, Any]
_LONE = re.compile(r"\s*\{\{((?:(?!\{\{|\}\}).)*)\}\}\s*", re.DOTALL)


class TemplateFault(BotFault):
    """A template or condition failed on the values that it was given."""


class _ExactLiterals(NodeTransformer):
    def visit_Const(self, node: nodes.Const) -> nodes.Expr:
        if not isinstance(node.value, float):
            return node
        return nodes.Filter(nodes.Const(repr(node.value)), "decimal", [], [], None, None, lineno=node.lineno)


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"/"})

    def getattr(self, obj: Any, attribute: str) -> Any:
        # `order.items` is the order's items, not the method of a dict.
        return obj[attribute] if isinstance(obj, Mapping) and attribute in obj else super().getattr(obj, attribute)

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        return _decimal(left) / _decimal(right)

    def exact(self, source: str) -> jinja2.Template:
        tree = _ExactLiterals().visit(self.parse(source))
        tree.set_environment(self)
        return self.from_string(tree)


def _decimal(value: Any) -> Decimal:
    return Decimal(str(value))


def _round(value: Any, places: int = 0) -> Decimal:
    return _decimal(value).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def _int(value: Any, *rest: Any, **options: Any) -> int:
    if isinstance(value, Decimal) and exact_json.is_absurd(value):
        raise OverflowError
    return do_int(value, *rest, **options)


def _shown(value: Any) -> Any:
    if isinstance(value, list | dict):
        return exact_json.dumps(_settled(value))
    if isinstance(value, Decimal):
        return exact_json.written(value)
    return str(value).lower() if isinstance(value, bool) else "" if value is None else value


def _in_url(value: Any) -> str:
    return quote(str(_shown(value)), safe="")


def _sandbox(finalize: Callable[[Any], Any]) -> _Sandbox:
    sandbox = _Sandbox(undefined=jinja2.StrictUndefined, finalize=finalize, optimized=False)
    sandbox.filters.update(decimal=_decimal, float=_decimal, round=_round, int=_int)
    return sandbox


_TEXT, _URL = _sandbox(_shown), _sandbox(_in_url)


@lru_cache(maxsize=4096)
def _compiled(sandbox: _Sandbox, source: str) -> jinja2.Template:
    return sandbox.exact(source)


@lru_cache(maxsize=4096)
def _names(template: str) -> frozenset[str]:
    _compiled(_TEXT, template)  # an unknown filter shows only now
    return frozenset(meta.find_undeclared_variables(_TEXT.parse(template)))


@contextmanager
def _blaming(source: str) -> Iterator[None]:
    try:
        yield
    except (jinja2.TemplateError, ArithmeticError, TypeError, ValueError, LookupError) as error:
        cause = error.message if isinstance(error, jinja2.UndefinedError) else type(error).__name__
        raise TemplateFault(f"`{source}` failed: {cause}") from error


def render(template: str, scope: Scope) -> str:
    if "{" not in template:
        return template
    with _blaming(template):
        return _compiled(_TEXT, template).render(scope)


def render_text(text: str | Mapping[str, str], language: str, scope: Scope) -> str:
    return render(in_language(text, language), scope).strip()


def render_url(template: str, scope: Scope) -> str:
    with _blaming(template):
        return _compiled(_URL, template).render(scope)


def evaluate(expression: str, scope: Scope) -> Any:
    with _blaming(expression):
        module: Any = _compiled(_TEXT, _as_statement(expression)).make_module(dict(scope))
        return _settled(module.value)


def render_value(value: Any, scope: Scope) -> Any:
    """Renders throughout plain data. A lone `{{ x }}` keeps its type."""
    if isinstance(value, dict):
        return {key: render_value(child, scope) for key, child in value.items()}
    if isinstance(value, list):
        return [render_value(child, scope) for child in value]
    if not isinstance(value, str):
        return value
    return evaluate(value, scope) if _LONE.fullmatch(value) else render(value, scope)


def names_in_template(template: str) -> set[str]:
    """The names that a template reads. Raises ValueError if it does not parse."""
    try:
        return set(_names(template))
    except jinja2.TemplateSyntaxError as error:
        raise ValueError(f"the template does not parse ({error.message}); check its braces and filters") from None


def names_in_expression(expression: str) -> set[str]:
    return names_in_template(_as_statement(expression))


def _as_statement(expression: str) -> str:
    lone = _LONE.fullmatch(expression)
    return "{% set value = " + (lone[1] if lone else expression) + " %}"


def _settled(value: Any) -> Any:
    """Plain data: filters' generators are run, and an undefined name anywhere inside is an error."""
    if isinstance(value, jinja2.Undefined):
        return str(value)  # raises, unless it is an inline `if` with no `else`
    if value is None or isinstance(value, bool | int | Decimal):
        return value
    if isinstance(value, str | float):
        return str(value) if isinstance(value, str) else _decimal(value)
    if isinstance(value, Mapping):
        return {key: _settled(child) for key, child in value.items()}
    return [_settled(child) for child in value]
