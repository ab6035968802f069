"""What a `collect` offers, and which of it the customer's words mean."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal, InvalidOperation
from itertools import islice
from typing import Any

from xiaoer.flows.definitions import ChoicesFrom, Collect, FixedChoice, Slot
from xiaoer.language.picking import Picker, Thing
from xiaoer.language.translations import in_language
from xiaoer.templating.templates import Scope, TemplateFault, evaluate, render, render_text
from xiaoer.templating.texts import strings_in

_PRICE_KEYS = ("price", "total", "amount")
_DATE_KEYS = ("placed", "created", "ordered", "date", "purchased")
_GOODS_KEYS = ("name", "title", "product")
_OVER = ("cancelled", "canceled", "refunded", "returned", "closed", "已取消", "已退款", "已关闭")
_MOST_GOODS = 20


@dataclass(frozen=True)
class Choice:
    value: Any
    label: str
    thing: Thing
    content: str = ""
    image: str = ""


def offered(step: Collect, slot: Slot, scope: Scope, language: str, *, unfiltered: bool = False) -> list[Choice] | None:
    """None if the question is open."""
    choices = step.choices if step.choices is not None else slot.choices
    if choices is None:
        return None
    if not isinstance(choices, ChoicesFrom):
        return [_fixed(choice, language) for choice in choices]
    entries = evaluate(choices.source, scope)
    if not isinstance(entries, list | Mapping):
        raise TemplateFault(f"`from: {choices.source}` is not a list")
    items = entries.values() if isinstance(entries, Mapping) else entries
    scopes = [{**scope, **(item if isinstance(item, Mapping) else {}), "item": item} for item in items]
    wanted = (each for each in scopes if unfiltered or evaluate(choices.where or "true", each))
    return [_computed(choices, slot, each, language) for each in wanted]


def picker(choices: Sequence[Choice], *, current: Any = None, ignoring: str = "") -> Picker:
    place = next((place for place, choice in enumerate(choices) if choice.value == current), None)
    return Picker([choice.thing for choice in choices], current=place, ignoring=ignoring)


def _fixed(choice: FixedChoice, language: str) -> Choice:
    label = in_language(choice.label, language)
    return Choice(choice.value, label, Thing((label, *strings_in(choice.label), *choice.also)))


def _computed(choices: ChoicesFrom, slot: Slot, scope: Scope, language: str) -> Choice:
    item = scope["item"]
    record = item if isinstance(item, Mapping) else {}
    label = render_text(choices.label, language, scope)
    if isinstance(choices.label, str) and choices.label in record:
        label = str(item[choices.label])
    if choices.value:
        value = evaluate(choices.value, scope)
    else:
        value = evaluate("item.id", scope) if slot.object and isinstance(item, Mapping) else item
    translated = [render(text, scope) for text in choices.label.values()] if isinstance(choices.label, dict) else []
    names = (label, *translated, render(choices.also, scope), value if isinstance(value, str) else "")
    content, image = render_text(choices.content, language, scope), render(choices.image, scope)
    goods = " , ".join(islice(_goods(record), _MOST_GOODS)) if slot.object else ""
    is_over = str(record.get("status")).lower() in _OVER
    return Choice(value, label, Thing(names, content, goods, _price(record), _day(record), is_over), content, image)


def _goods(part: Any) -> Iterator[str]:
    """The names in a record, so that an order is known by what is in it, even where its label is only a number."""
    if isinstance(part, Mapping):
        for key, value in part.items():
            is_a_name = str(key).lower().endswith(_GOODS_KEYS)
            yield from strings_in(value) if is_a_name and not isinstance(value, list) else _goods(value)
    elif isinstance(part, list):
        for each in part[:_MOST_GOODS]:
            yield from _goods(each)


def _price(record: Mapping[str, Any]) -> Decimal | None:
    for key in _PRICE_KEYS:
        with suppress(KeyError, InvalidOperation):
            price = Decimal(str(record[key]))
            return price if price.is_finite() else None
    return None


def _day(record: Mapping[str, Any]) -> date | None:
    for key, value in record.items():
        if isinstance(value, str) and any(word in str(key).lower().replace("update", "") for word in _DATE_KEYS):
            with suppress(ValueError):
                return date.fromisoformat(value[:10])
    return None
