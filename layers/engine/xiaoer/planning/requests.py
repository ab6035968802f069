"""Plans that start a flow or answer an intent, with whatever values the request held."""

from dataclasses import dataclass

from xiaoer.dialogue import answers
from xiaoer.dialogue.abilities import Abilities
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import ObjectRef
from xiaoer.dialogue.plans import StartFlow, TurnPlan
from xiaoer.flows import values
from xiaoer.flows.handler import TaskHandler
from xiaoer.language import grammar
from xiaoer.planning.extraction import Extraction, extract


@dataclass(eq=False, repr=False)
class Requests:
    abilities: Abilities
    tasks: TaskHandler

    def plan(self, context: TurnContext, name: str, words: str) -> TurnPlan:
        if self.abilities.has("flow", name):
            return TurnPlan(commands=[self.start(context, name, words)])
        kinds = self.abilities.named[name].objects if name in self.abilities.named else ()
        about = self.object_in(context, words) or answers.named_card(words, context.state, kinds) if kinds else None
        return TurnPlan(knowledge=name, object=about)

    def start(self, context: TurnContext, flow: str, words: str, *, later: bool = False) -> StartFlow:
        given = self.values_in(context, flow, words).given
        program, focus = self.tasks.programs.current(flow), context.state.focused_object
        takers = [name for name in program.collects if program.slots[name].object]
        if focus and words == focus.id:
            given = dict.fromkeys([name for name in takers if program.slots[name].object == focus.type][:1], words)
        unread = [token for token in grammar.ids_in(words) if not any(token in used for used in given.values())]
        names_another = grammar.wants_another(words) or bool(unread and given.keys().isdisjoint(takers))
        another = names_another and bool(takers)
        return StartFlow(flow=flow, slots=given, later=later, another=another)

    def values_in(self, context: TurnContext, flow: str, words: str) -> Extraction:
        return extract(self.tasks.programs.current(flow), words, self.tasks.settings.locale(context.now))

    def object_in(self, context: TurnContext, words: str) -> ObjectRef | None:
        """An id typed in place of a card, known by the pattern of a slot that takes such an object."""
        locale = self.tasks.settings.locale(context.now)
        flows = [name for name, ability in self.abilities.named.items() if ability.kind == "flow" and ability.objects]
        slots = {
            (slot.object, slot.pattern): slot
            for flow in flows
            for slot in self.tasks.programs.current(flow).slots.values()
            if slot.object and slot.pattern
        }
        found = {
            ObjectRef(type=str(slot.object), id=str(each.value)[:128])
            for slot in slots.values()
            for each in values.find(slot, words, locale, asked=False)
        }
        return found.pop() if len(found) == 1 else None
