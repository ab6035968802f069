"""Which words of a message belong to which slot."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from xiaoer.base.text import narrow
from xiaoer.flows import choices, values
from xiaoer.flows.definitions import ChoicesFrom, Slot
from xiaoer.flows.program import Program
from xiaoer.flows.values import Found, Locale

# The more distinctive a type, the earlier it takes its words: the digits of an order number are no quantity.
_TAKING_ORDER = ("email", "text", "phone", "date", "integer", "decimal")


@dataclass(frozen=True)
class Extraction:
    given: dict[str, str]
    rest: str  # the message without those words


def extract(
    program: Program, text: str, locale: Locale, *, asked: str | None = None, held: Mapping[str, Any] | None = None
) -> Extraction:
    """`held` are the values that the task has; naming one of them again ("not A1001 but A1002") changes nothing."""
    held = held or {}
    given: dict[str, str] = {}
    rest = narrow(text)
    for slot, names in _alike(program):
        found = values.find(slot, rest, locale, asked=asked in names)
        for each in found:
            rest = rest.replace(each.words, " ", 1)
        fresh = [each for each in found if each.value not in [held.get(name) for name in names]]
        given |= _share_out(program, narrow(text), names, found if asked in names else fresh or found, asked, held)
    for name, step in program.collects.items():
        fixed = step.choices if isinstance(step.choices, list) else program.slots[name].choices
        if fixed and name not in given and not isinstance(step.choices, ChoicesFrom):
            named = choices.mentioned(rest, choices.offered(step, program.slots[name], {}, "en") or [])
            if len(named) == 1 or (named and step.many):
                given[name] = text
    return Extraction(given, rest)


def _alike(program: Program) -> list[tuple[Slot, list[str]]]:
    """Slots that would take the same words, grouped, in the order in which they take them."""
    groups: dict[tuple[str, str | None], list[str]] = {}
    for name, step in program.collects.items():
        slot = program.slots[name]
        if slot.type in _TAKING_ORDER and not values.is_free_text(slot) and (slot.object or not step.choices):
            groups.setdefault((slot.type, slot.pattern), []).append(name)
    ordered = sorted(groups, key=lambda kind: _TAKING_ORDER.index("text" if kind[1] else kind[0]))
    return [(program.slots[groups[kind][0]], groups[kind]) for kind in ordered]


def _share_out(
    program: Program, text: str, names: list[str], found: list[Found], asked: str | None, held: Mapping[str, Any]
) -> dict[str, str]:
    distinct = list({each.value: each.words for each in found}.values())
    empty = [name for name in names if name not in held]
    takers = [asked, *(name for name in empty if name != asked)] if asked in names else empty or names
    if not distinct or not takers[0]:
        return {}
    if program.collects[takers[0]].many:
        return {takers[0]: text[text.find(found[0].words) : text.rfind(found[-1].words) + len(found[-1].words)]}
    sure = len(distinct) == len(takers) or (len(distinct) == 1 and (asked in names or empty == names))
    return {str(name): words for name, words in zip(takers, distinct, strict=False)} if sure else {}
