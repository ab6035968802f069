"""A button or a card needs no reading."""

from dataclasses import dataclass

from xiaoer.dialogue import payloads, plans
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import ObjectRef
from xiaoer.dialogue.plans import Doubt, TurnPlan
from xiaoer.planning.requests import Requests
from xiaoer.products.view import OBJECT_TYPE


def doubting(reason: plans.Reason) -> TurnPlan:
    return TurnPlan(doubt=Doubt(reason=reason))


def doing(*commands: plans.Command) -> TurnPlan:
    return TurnPlan(commands=list(commands))


@dataclass(eq=False, repr=False)
class Buttons:
    requests: Requests

    def for_card(self, context: TurnContext, card: ObjectRef) -> TurnPlan:
        state, abilities = context.state, self.requests.abilities
        question = state.active_system_flow
        if question and question.name == "which_object":
            for intent, words in question.held.items():
                if intent in abilities.taking(card.type):
                    return TurnPlan(knowledge=intent, words=words or None, object=card)
        if task := state.open_task:
            program = self.requests.tasks.run_of(context, task).program
            wanted = [name for name in program.collects if name not in task.slots]
            if taker := next((name for name in wanted if program.slots[name].object == card.type), None):
                return doing(plans.SetSlots(values={taker: card.id}))
        is_of_use = abilities.taking(card.type)
        if not is_of_use and card.type == OBJECT_TYPE and self.requests.catalogue():
            return TurnPlan(knowledge=plans.CATALOG)
        return TurnPlan(doubt=Doubt(reason="object"), object=card) if is_of_use else doubting("unclear")

    def for_button(self, context: TurnContext, payload: str) -> TurnPlan | None:
        """None for a payload that stands for the customer's words."""
        verb, argument = payloads.parse(payload)
        match verb:
            case "/do":
                return self._for_ability(context, argument)
            case "/yes" | "/no":
                return doing(plans.AnswerConsent(granted=verb == "/yes", consent_id=argument))
            case "/choose":
                return doing(plans.Choose(token=argument))
            case payloads.RESUME:
                return doing(plans.ResumeFlow())
            case payloads.CANCEL:
                return doing(plans.CancelFlow())
            case payloads.HUMAN:
                return TurnPlan(handoff=True)
        return None

    def _for_ability(self, context: TurnContext, name: str) -> TurnPlan:
        question = context.state.active_system_flow
        held = question.held if question else {}
        plan = self.requests.plan(context, name, held.get(name, ""))
        if question and question.name == "which_first" and name in held and plan.commands:
            for other in (other for other in held if other != name and self.requests.abilities.has("flow", other)):
                (start,) = self.requests.plan(context, other, held[other]).commands
                plan.commands.insert(-1, start.model_copy(update={"later": True}))
        plan.words = held.get(name) or None
        return plan
