"""Which of a message's spans belong to which slot. A wrong value is far worse than a second question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from xiaoer.flows import choices, values
from xiaoer.flows.definitions import ChoicesFrom, Slot
from xiaoer.flows.program import Program
from xiaoer.flows.values import Found, Locale
from xiaoer.language import grammar
from xiaoer.language.normal import normal
from xiaoer.language.spans import Span
from xiaoer.language.utterance import Clause, Utterance
from xiaoer.templating.texts import strings_in

# The more distinctive a type, the earlier it takes its words: the digits of an order number are no quantity.
_TAKING_ORDER = ("pattern", "email", "address", "phone", "date", "time", "name", "number")
_TITLE_WITHIN = 20  # characters before a value


@dataclass
class Shares:
    given: dict[str, str] = field(default_factory=dict)  # the customer's words, by slot
    spans: dict[str, list[Span]] = field(default_factory=dict)  # where each stands
    several: dict[str, list[str]] = field(default_factory=dict)  # the ids, for a slot that takes one object
    unclear: dict[str, list[Span]] = field(default_factory=dict)  # of a slot's type, but not one value


@dataclass(frozen=True)
class Extraction:
    """`held` are the values that the task has; naming one of them again ("A1001, I mean A1002") changes nothing."""

    program: Program
    utterance: Utterance
    locale: Locale
    asked: str | None = None
    held: Mapping[str, Any] = field(default_factory=dict)

    def share_out(self, clauses: Sequence[Clause]) -> Shares:
        shares, taken = Shares(), list[Span]()
        for slot, names in self._alike():
            found = [
                each
                for each in values.find(slot, self.utterance, self.locale, asked=self.asked in names)
                if any(clause.start <= each.span.start < clause.end for clause in clauses)
                and not any(each.span.start < span.end and span.start < each.span.end for span in taken)
            ]
            found = [each for each in found if self._is_surely_an_id(each, names)] if slot.pattern else found
            taken += [each.span for each in found]
            if self.asked not in names:
                found = [each for each in found if each.value not in map(self.held.get, names)] or found
            found, names = self._by_title(shares, found, names)
            if slot.type in ("integer", "decimal") and not slot.pattern:
                self._share_numbers(shares, found, names)
            else:
                self._share(shares, found, names)
        self._fixed_choices(shares, clauses, [span for span in taken if span.kind == "name"])
        return shares

    def _is_surely_an_id(self, found: Found, names: list[str]) -> bool:
        """While something else is asked for, digits alone replace an id only if the words say that they are one."""
        if self.asked in (None, *names) or not found.words.isdecimal() or not any(name in self.held for name in names):
            return True
        before = self.utterance.text[max(found.span.start - _TITLE_WITHIN, 0) : found.span.start]
        is_titled = before.endswith("#") or any(title in before for name in names for title in self._titles(name))
        asks_for_text = values.is_free_text(self.program.slots[str(self.asked)])
        return is_titled or bool(grammar.finds("correction", before) and not asks_for_text)

    def _alike(self) -> list[tuple[Slot, list[str]]]:
        """Slots that would take the same words, grouped, in the order in which they take them."""
        groups: dict[tuple[str, str | None], tuple[Slot, list[str]]] = {}
        for name, step in self.program.collects.items():
            slot = values.read_as(name, self.program.slots[name])
            kind = "pattern" if slot.pattern else "number" if slot.type in ("integer", "decimal") else slot.type
            if kind in _TAKING_ORDER and (slot.object or not (step.choices or slot.choices)):
                finder = Slot(type="decimal") if kind == "number" else slot
                groups.setdefault((kind, slot.pattern), (finder, []))[1].append(name)
        return [
            groups[key]
            for key in sorted(groups, key=lambda key: (_TAKING_ORDER.index(key[0]), self.asked not in groups[key][1]))
        ]

    def _by_title(self, shares: Shares, found: list[Found], names: list[str]) -> tuple[list[Found], list[str]]:
        """Gives out "a budget of 800" and 数量20, and returns what is left of the values and the slots."""
        if len(names) < 2 and not (names and self.program.slots[names[0]].type in ("integer", "decimal")):
            return found, names
        left, names, last_end = [], list(names), 0
        for each in found:
            before = self.utterance.text[max(each.span.start - _TITLE_WITHIN, last_end) : each.span.start]
            before, last_end = before.rpartition(",")[2], each.span.end
            titled = [name for name in names if any(title in before for title in self._titles(name))]
            if len(titled) == 1 and each.value is not None:
                _give(shares, titled[0], each)
                names.remove(titled[0])
            else:
                left.append(each)
        return left, names

    def _share(self, shares: Shares, found: list[Found], names: list[str]) -> None:
        distinct = list({each.value: each for each in reversed(found)}.values())[::-1]
        distinct = (
            [each for each in distinct if each.span.unit != "floating"][:2]
            if self._says_one_day_twice(distinct, names)
            else distinct
        )
        empty = [name for name in names if name not in self.held]
        takers = (
            [self.asked, *(name for name in empty if name != self.asked)] if self.asked in names else empty or names
        )
        if not distinct or not takers:
            return
        first = str(takers[0])
        if len(distinct) == len(names) > 1:
            takers = list(names)
        if any(each.value is None for each in distinct):
            shares.unclear[first] = [each.span for each in distinct]
        elif self.program.collects[first].many:
            shares.given[first] = self.utterance.normal.as_typed(found[0].span.start, found[-1].span.end)
            shares.spans[first] = [each.span for each in found]
        elif len(distinct) == len(takers) or (len(distinct) == 1 and (self.asked in names or empty == names)):
            for name, each in zip(takers, distinct, strict=False):
                _give(shares, str(name), each)
        else:
            shares.unclear[first] = [each.span for each in distinct]
            if self.program.slots[first].object:
                shares.several[first] = [each.words for each in distinct]

    def _says_one_day_twice(self, distinct: list[Found], names: list[str]) -> bool:
        """As in "Friday, that's the 8th of May", where the weekday alone would be this week's."""
        is_date = len(names) == 1 and self.program.slots[names[0]].type == "date"
        return (
            is_date
            and len(distinct) == 2
            and 0 <= distinct[1].span.start - distinct[0].span.end <= 2
            and distinct[1].span.unit != "floating"
        )

    def _share_numbers(self, shares: Shares, found: list[Found], names: list[str]) -> None:
        """Each number goes to the one slot that it fits best, and each slot takes the one number that fits it best."""
        fits = {(name, each): self._fit(name, each) for name in names for each in found}
        for level in (3, 2, 1):
            for name in sorted(names, key=lambda name: name != self.asked):
                takes = [each for each in found if fits[name, each] == level]
                rivals = [
                    other for other in names if other != name and any(fits[other, each] == level for each in takes)
                ]
                if name in shares.given or not takes or (rivals and name != self.asked):
                    continue
                if self.program.collects[name].many:
                    self._share(shares, takes, [name])
                elif len({each.value for each in takes}) == 1 and takes[0].value is not None:
                    _give(shares, name, takes[0])
                else:
                    shares.unclear[name] = [each.span for each in takes]
                found, names = (
                    [each for each in found if each not in takes],
                    [other for other in names if other != name],
                )

    def _fit(self, name: str, number: Found) -> int:
        """3 if the number says that it counts what the slot does, 2 or 1 if it may, and 0 if it cannot."""
        slot, unit = self.program.slots[name], number.span.unit
        question = normal(" ".join(strings_in(self.program.collects[name].ask)))
        about = " ".join([*self._titles(name), question])
        counts = {"money": "slot_money", "people": "slot_people", "duration": "slot_duration"}
        own = next((kind for kind, cue in counts.items() if grammar.finds(cue, about)), "")  # type: ignore[arg-type]
        own = own or ("money" if slot.type == "decimal" and unit == "money" else "")
        is_asked = name == self.asked
        if unit in counts:
            return 3 if unit == own else int(is_asked and not own)
        is_a_thing = bool(unit) and not (unit.isascii() and grammar.is_common(unit) and unit != "table")
        if is_a_thing and unit != "measure" and unit.rstrip("s") in about:
            return 3
        if unit == "measure" or (is_a_thing and own == "money"):
            return int(is_asked and not own)
        before = self.utterance.text[max(number.span.start - 12, 0) : number.span.start]
        is_introduced = bool(grammar.ends_with("count_of", before))
        if is_asked:
            return 2 if is_introduced or not is_a_thing else 1
        if own in ("money", "duration"):
            return int(name in self.held and not is_a_thing and is_introduced)
        is_an_article = self.utterance.text[number.span.start : number.span.end] in ("one", "一个")
        return int(not is_an_article and (is_introduced or (is_a_thing and (not own or unit == "个"))))

    def _fixed_choices(self, shares: Shares, clauses: Sequence[Clause], taken: Sequence[Span]) -> None:
        used: set[str] = set()
        for name, step in self.program.collects.items():
            slot = self.program.slots[name]
            is_fixed = (step.choices or slot.choices) and not isinstance(step.choices, ChoicesFrom)
            if not is_fixed or name in shares.given or name == self.asked:
                continue
            offered = choices.offered(step, slot, {}, "en") or []
            titles = [*strings_in(self.program.flows[self.program.root].title), *self._titles(name)]
            picker = choices.picker(offered, ignoring=" ".join(titles))
            for some in (clauses, *([clause] for clause in clauses if len(clauses) > 1)):
                named = {
                    offered[place].label
                    for place in picker.mentioned(self.utterance, some, many=step.many, hiding=taken)
                }
                if (len(named) == 1 or (named and step.many)) and not named & used:
                    stretch = self.utterance.stretch(some)
                    shares.given[name], shares.spans[name] = stretch.words, [Span("id", stretch.start, stretch.start)]
                    used |= named
                    break
                if not named:
                    break

    def _titles(self, name: str) -> list[str]:
        return values.titles_of(name, self.program.slots[name])


def _give(shares: Shares, name: str, found: Found) -> None:
    shares.given[name], shares.spans[name] = found.words, [found.span]
