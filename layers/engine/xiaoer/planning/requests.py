"""Plans that start a flow or answer an intent, with whatever values and things the request named."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from xiaoer.dialogue.abilities import Abilities
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import ObjectRef
from xiaoer.dialogue.plans import StartFlow, TurnPlan
from xiaoer.dialogue.state import Option
from xiaoer.flows import values
from xiaoer.flows.definitions import Slot
from xiaoer.flows.handler import TaskHandler
from xiaoer.language import grammar
from xiaoer.language.picking import Picker, Thing, position
from xiaoer.language.utterance import Clause, Utterance, utterance_of
from xiaoer.planning.extraction import Extraction
from xiaoer.products.catalogue import Catalogue

_MOST_OBJECTS = 3  # that one request may be made for


@dataclass(eq=False, repr=False)
class Requests:
    abilities: Abilities
    tasks: TaskHandler
    catalogue: Callable[[], Catalogue | None] = lambda: None

    def utterance(self, context: TurnContext, words: str) -> Utterance:
        return utterance_of(words, self.tasks.settings.locale(context.now).today)

    def plan(self, context: TurnContext, name: str, words: str) -> TurnPlan:
        """For words that are all about it, such as those that a clarification held."""
        utterance = self.utterance(context, words)
        plan, *others = self.plans(context, name, utterance, utterance.clauses)
        if others and plan.commands:
            return TurnPlan(commands=[StartFlow(flow=name, another=True)])
        return plan

    def plans(
        self,
        context: TurnContext,
        name: str,
        utterance: Utterance,
        clauses: Sequence[Clause],
        free_text: Mapping[str, str] | None = None,
    ) -> list[TurnPlan]:
        """One plan, or one for each object that it is asked for."""
        kinds = self.abilities.named[name].objects if name in self.abilities.named else frozenset()
        if not self.abilities.has("flow", name):
            typed = [each for each in self.typed_objects(context, utterance, clauses) if each.type in kinds]
            about: Sequence[ObjectRef | None] = typed[:_MOST_OBJECTS] or [
                self._thing_meant(context, utterance, clauses, kinds)
            ]
            return [TurnPlan(knowledge=name, object=each) for each in about]
        program, focus = self.tasks.programs.current(name), context.state.focused_object
        shares = Extraction(program, utterance, self.tasks.settings.locale(context.now)).share_out(clauses)
        given = {**(free_text or {}), **shares.given}
        takers = [slot for slot in program.collects if program.slots[slot].object]
        if focus and utterance.whole.words == focus.id:
            given = dict.fromkeys([slot for slot in takers if program.slots[slot].object == focus.type][:1], focus.id)
        for slot, ids in shares.several.items():
            if len(ids) <= _MOST_OBJECTS:
                return [TurnPlan(commands=[StartFlow(flow=name, slots={**given, slot: each})]) for each in ids]
        if not takers or given.keys() & takers:
            return [TurnPlan(commands=[StartFlow(flow=name, slots=given)])]
        used = [span for spans in shares.spans.values() for span in spans]
        has_unread_id = any(s.kind in ("id", "digits") and s not in used for clause in clauses for s in clause.spans)
        thing = None if has_unread_id else self.thing_in_view(context, utterance, clauses, kinds)
        another = has_unread_id or (thing is None and any(grammar.finds("another", each.text) for each in clauses))
        return [TurnPlan(commands=[StartFlow(flow=name, slots=given, another=another)], object=thing)]

    def typed_objects(self, context: TurnContext, utterance: Utterance, clauses: Sequence[Clause]) -> list[ObjectRef]:
        """Ids typed in place of cards, known by the pattern of a slot that takes such an object."""
        locale = self.tasks.settings.locale(context.now)
        found = (
            ObjectRef(type=str(slot.object), id=str(each.value)[:128])
            for slot in self._object_slots
            for each in values.find(slot, utterance, locale, asked=False)
            if any(clause.start <= each.span.start < clause.end for clause in clauses)
        )
        return list(dict.fromkeys(found))

    def thing_in_view(
        self,
        context: TurnContext,
        utterance: Utterance,
        clauses: Sequence[Clause],
        kinds: Collection[str] | None = None,
        *,
        asked: bool = False,
    ) -> ObjectRef | None:
        """The one that the words single out: by its name, as "the other one", or by its place among the cards."""
        state = context.state
        cards, earlier = (
            [each for each in shown if each.object and (kinds is None or each.object.type in kinds)]
            for shown in (state.cards, state.in_view)
        )
        if clauses and grammar.finds("other", utterance.stretch(clauses).text):
            latest = earlier[-1].object if earlier else None
            others = [each for each in (earlier if len(earlier) > 1 else cards) if each.object != latest]
            return others[-1].object if latest and (len(others) == 1 or len(earlier) > 1) else None
        text = utterance.stretch(clauses).text if clauses else ""
        counts = grammar.finds("position", text) or grammar.finds("last", text) or grammar.finds("middle", text)
        if (
            counts
            and grammar.finds("singles_out", text[counts.start() :])
            and (place := position(text, len(cards))) in range(len(cards))
        ):
            return cards[int(place or 0)].object
        for shown in filter(None, (cards, earlier)):
            picker = Picker([_thing(each) for each in shown])
            places = picker.answer(utterance, clauses, many=False) if asked else picker.mentioned(utterance, clauses)
            if len(places) == 1:
                return shown[places[0]].object
        return None

    def writes(self, name: str) -> bool:
        return self.abilities.has("flow", name) and self.tasks.programs.current(name).writes

    def _thing_meant(
        self, context: TurnContext, utterance: Utterance, clauses: Sequence[Clause], kinds: Collection[str]
    ) -> ObjectRef | None:
        if not kinds:
            return None
        return self.thing_in_view(context, utterance, clauses, kinds) or context.state.latest(min(kinds))

    @cached_property
    def _object_slots(self) -> list[Slot]:
        flows = [name for name, ability in self.abilities.named.items() if ability.kind == "flow" and ability.objects]
        slots = (slot for flow in flows for slot in self.tasks.programs.current(flow).slots.values())
        return list({(slot.object, slot.pattern): slot for slot in slots if slot.object and slot.pattern}.values())


def _thing(option: Option) -> Thing:
    return Thing((option.title,), option.details)
