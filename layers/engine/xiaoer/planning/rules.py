"""The first of the cascade: buttons, cards, and words whose meaning the open question settles."""

from dataclasses import dataclass

from xiaoer.base.text import bare, fold
from xiaoer.dialogue import answers, payloads, plans
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import ObjectRef
from xiaoer.dialogue.plans import Doubt, TurnPlan
from xiaoer.flows.questions import DONE, SKIP, token_for
from xiaoer.flows.run import Run
from xiaoer.language import grammar
from xiaoer.planning.requests import Requests


def doubting(reason: plans.Reason) -> TurnPlan:
    return TurnPlan(doubt=Doubt(reason=reason))


def doing(*commands: plans.Command) -> TurnPlan:
    return TurnPlan(commands=list(commands))


@dataclass(eq=False, repr=False)
class RulePlanner:
    requests: Requests

    def for_card(self, context: TurnContext, card: ObjectRef) -> TurnPlan:
        state, abilities = context.state, self.requests.abilities
        question = state.active_system_flow
        if question and question.name == "which_object":
            for intent, words in question.held.items():
                if intent in abilities.taking(card.type):
                    return TurnPlan(knowledge=intent, words=words or None, object=card)
        if run := self._open_run(context):
            slots = run.program.slots
            wanted = [name for name in run.program.collects if name not in run.task.slots]
            if taker := next((name for name in wanted if slots[name].object == card.type), None):
                return doing(plans.SetSlots(values={taker: card.id}))
        return (
            TurnPlan(doubt=Doubt(reason="object"), object=card) if abilities.taking(card.type) else doubting("unclear")
        )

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

    def for_text(self, context: TurnContext, text: str) -> TurnPlan | None:
        if not bare(text):
            return doing(plans.AskAgain()) if context.state.consent_on_screen else doubting("empty")
        run = self._open_run(context)
        answer = answers.yes_or_no(text)
        return (
            (None if answer is None else self._for_yes_or_no(context, run, answer, text))
            or self._for_pick(context, run, text)
            or self._for_control(context, run, text)
            or self._for_pointing(context, text)
        )

    def _for_ability(self, context: TurnContext, name: str) -> TurnPlan:
        question = context.state.active_system_flow
        held = question.held if question else {}
        plan = self.requests.plan(context, name, held.get(name, ""))
        if question and question.name == "which_first" and name in held and plan.commands:
            others = [other for other in held if other != name and self.requests.abilities.has("flow", other)]
            plan.commands[:0] = [self.requests.start(context, other, held[other], later=True) for other in others]
        plan.words = held.get(name) or None
        return plan

    def _for_yes_or_no(self, context: TurnContext, run: Run | None, answer: bool, text: str) -> TurnPlan | None:
        state, question = context.state, context.state.active_system_flow
        if question and (question.accept or not answer):
            payload = question.accept if answer else question.decline
            return self.for_button(context, payload) if payload else doubting("declined")
        if state.consent_on_screen or (answer and state.lapsed_flow):
            return doing(plans.AnswerConsent(granted=answer))
        if run is None:
            return TurnPlan(chitchat="acknowledge") if answer else doubting("declined")
        asked = run.task.asking
        if asked is None:  # it waits at a confirmation that is no longer the last thing said
            return doing(plans.ResumeFlow() if answer else plans.CancelFlow())
        if run.program.slots[asked].type == "boolean":
            return doing(plans.SetSlots(values={asked: text}))
        if run.task.picked and not answer:
            return doing(plans.Choose(token=token_for(run, asked, DONE)))
        return None

    def _for_pick(self, context: TurnContext, run: Run | None, text: str) -> TurnPlan | None:
        option = answers.picked_option(context.state, text)
        if option is None:
            return None
        asked = run.task.asking if run else None
        if run and asked:
            is_number = bare(text).isdecimal() and run.program.slots[asked].type in ("integer", "decimal")
            step, offered = run.question_for(asked), run.choices_for(asked)
            names_choices = step.many and not run.task.picked and option.title in [c.label for c in offered or []]
            if (is_number and offered is None) or names_choices:
                return None
        if option.object:
            return self.for_card(context, option.object)
        return self.for_button(context, option.payload or "")

    def _for_control(self, context: TurnContext, run: Run | None, text: str) -> TurnPlan | None:
        if grammar.asks_for_person(text):
            return TurnPlan(handoff=True)
        match grammar.control(text):
            case "repeat":
                return TurnPlan(repeat=True)
            case "resume" if run or context.state.lapsed_flow:
                return doing(plans.ResumeFlow())
            case "cancel" if run:
                return doing(plans.CancelFlow())
            case "skip" if run and run.task.asking and run.question_for(run.task.asking).optional:
                return doing(plans.Choose(token=token_for(run, run.task.asking, SKIP)))
            case "cancel" | "resume" if not any(word in fold(text) for word in ("cancel", "取消")):
                return doubting("declined")  # with nothing to drop, "cancel" itself may be about an order
        return None

    def _for_pointing(self, context: TurnContext, text: str) -> TurnPlan | None:
        if context.state.active_task:
            return None
        if grammar.only_points(text):
            return doubting("object")
        typed = self.requests.object_in(context, text)
        waiting = context.state.active_system_flow and context.state.active_system_flow.name == "which_object"
        if typed and (waiting or not context.state.open_task):
            rest = fold(text).replace(fold(typed.id), " ")
            return self.for_card(context, typed) if grammar.only_corrects(rest) else None
        return None

    def _open_run(self, context: TurnContext) -> Run | None:
        task = context.state.open_task
        return self.requests.tasks.run_of(context, task) if task else None
