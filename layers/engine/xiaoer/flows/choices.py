"""What a `collect` offers, and which of it the customer's words mean."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from xiaoer.base.text import bare, fold
from xiaoer.dialogue import answers
from xiaoer.flows.definitions import ChoicesFrom, Collect, FixedChoice, Slot
from xiaoer.language.translations import in_language
from xiaoer.templating.templates import Scope, TemplateFault, evaluate, render, render_text
from xiaoer.templating.texts import strings_in

_ALL = re.compile(r"(?:all|both|everything)(?: of them| items)?(?: please)?|(?:全部|全都|所有|都|全)[要退换选]?")
_BETWEEN_PICKS = re.compile(r"[,，、;；&+和跟与]|还有|\band\b|(?<=\d) (?=\d)")
_NEGATED = r"(?:\bnot|\bno|\bdont want|\bexcept|不要|不是|除了|别) ?(?:the |a )?"
_OPENING_NO = re.compile(r"^(?:no|不是|不要)[,.!。]")  # "no, blue" asks for blue
_CLOCK = re.compile(r"\d:\d|\d ?[ap]\.?m|点|clock")  # only such a label is worth the import of the readers of times
_FILLER = re.compile(r"\b(?:the|a|an|one|ones|please|pls|i|id|want|like|take|my|that)\b|我|要|那个|这个|的|吧")


@dataclass(frozen=True)
class Choice:
    value: Any
    label: str
    names: tuple[str, ...]  # bare: its label in every language, and its other words
    content: str = ""
    image: str = ""
    aspects: frozenset[str] = frozenset()  # its record's keys: "size 9" means what "9" does


def offered(step: Collect, slot: Slot, scope: Scope, language: str) -> list[Choice] | None:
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
    return [_computed(choices, slot, each, language) for each in scopes if evaluate(choices.where or "true", each)]


def _fixed(choice: FixedChoice, language: str) -> Choice:
    names = [*strings_in(choice.label), *choice.also]
    return Choice(choice.value, in_language(choice.label, language), tuple(map(bare, names)))


def _computed(choices: ChoicesFrom, slot: Slot, scope: Scope, language: str) -> Choice:
    item = scope["item"]
    label = render_text(choices.label, language, scope)
    if isinstance(item, Mapping) and isinstance(choices.label, str) and choices.label in item:
        label = str(item[choices.label])
    if choices.value:
        value = evaluate(choices.value, scope)
    else:
        value = evaluate("item.id", scope) if slot.object and isinstance(item, Mapping) else item
    names = tuple(map(bare, [label, render(choices.also, scope), value if isinstance(value, str) else ""]))
    content, image = render_text(choices.content, language, scope), render(choices.image, scope)
    return Choice(value, label, names, content, image, frozenset(bare(" ".join(_keys(item))).split()))


def _keys(item: Any) -> list[str]:
    return [name for key, value in item.items() for name in (key, *_keys(value))] if isinstance(item, Mapping) else []


def chosen(words: str, choices: Sequence[Choice], *, many: bool) -> list[Choice]:
    """An answer to the question: by name, by position, or by a part of one label that no other has."""
    if many and _ALL.fullmatch(bare(words)):
        return list(choices)
    whole = _one(words, choices, exact=many)
    if whole or not many:
        return [whole] if whole else []
    parts = [_one(part, choices, exact=False) for part in _BETWEEN_PICKS.split(fold(words)) if bare(part)]
    return [choice for choice in choices if any(choice is part for part in parts)] if all(parts) else []


def mentioned(words: str, choices: Sequence[Choice]) -> list[Choice]:
    """The choices that the words name in passing, and do not turn down."""
    words = _OPENING_NO.sub("", fold(words))
    on_time = _by_time(words, choices)
    by_name, text = [choice for choice in choices if choice.label not in on_time], bare(words)
    named = [(name, choice) for choice in by_name for name in choice.names if name and _names(text, name)]
    # "dark blue" does not also mention "blue".
    longest = [choice for name, choice in named if not any(name != other and name in other for other, _ in named)]
    return [choice for choice in choices if on_time.get(choice.label) or any(choice is other for other in longest)]


def _by_time(words: str, choices: Sequence[Choice]) -> dict[str, bool]:
    """If the words hold a time: for each label that is one, whether it is meant, however it is spelt."""
    if not any(_CLOCK.search(fold(choice.label)) for choice in choices):
        return {}
    from xiaoer.language.times import time_of, times_in

    said, labels = times_in(words), {choice.label: time_of(choice.label) for choice in choices}
    return {label: any(time in each for each in said) for label, time in labels.items() if said and time is not None}


def _one(words: str, choices: Sequence[Choice], *, exact: bool) -> Choice | None:
    spelled = [choice for choice in choices if bare(words) in choice.names]
    if len(spelled) == 1:
        return spelled[0]
    index = answers.pick(words, [choice.label for choice in choices])
    if index is not None or exact:
        return None if index is None else choices[index]
    in_names = {word for choice in choices for name in choice.names for word in name.split()}
    aspects = {aspect for choice in choices for aspect in choice.aspects} - in_names
    parts = [part for part in _FILLER.sub(" ", bare(words)).split() if part not in aspects]
    fitting = mentioned(words, choices) or [
        choice for choice in choices if parts and all(_names(" ".join(choice.names), part) for part in parts)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _names(text: str, name: str) -> bool:
    edged = rf"{re.escape(name)}(?![a-z0-9])" if name[-1].isascii() else re.escape(name)
    edged = rf"(?<![a-z0-9]){edged}" if name[0].isascii() else edged
    return bool(re.search(edged, text)) and not re.search(_NEGATED + edged, text)
