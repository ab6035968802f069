"""Plans a message, has each plan checked, and carries it out."""

from dataclasses import dataclass

from xiaoer.dialogue import answers, payloads
from xiaoer.dialogue.clarify import ClarifyResponder
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.handoff import HandoffDesk
from xiaoer.dialogue.messages import UserMessage
from xiaoer.dialogue.plans import SEARCH, TurnPlan
from xiaoer.dialogue.ports import Answerer, Tasks, Transcript, TurnPlanner, Voice
from xiaoer.dialogue.state import SystemQuestion
from xiaoer.dialogue.validator import TurnPlanValidator


@dataclass(frozen=True, kw_only=True)
class Answering:
    planner: TurnPlanner
    validator: TurnPlanValidator
    clarifier: ClarifyResponder
    tasks: Tasks
    knowledge: Answerer
    chitchat: Answerer
    desk: HandoffDesk
    voice: Voice
    transcript: Transcript

    def answer(self, context: TurnContext, message: UserMessage) -> None:
        self._focus_on_object(context, message)
        self._answer(context, message)

    def go_on_after_write(self, context: TurnContext) -> None:
        self._offer_to_resume(context)

    def _focus_on_object(self, context: TurnContext, message: UserMessage) -> None:
        option = answers.picked_option(context.state, message.text) if message.text else None
        card = message.object or (option.object if option else None)
        if card and self.validator.abilities.taking(card.type):
            context.state.focused_object = card

    def _answer(self, context: TurnContext, message: UserMessage) -> None:
        state, turn = context.state, context.turn
        plan = TurnPlan(knowledge=SEARCH) if message.agent and message.text else self.planner.plan(context)
        context.words = plan.words or context.words
        state.focused_object = self.validator.named_object(context, plan) or state.focused_object
        doubt = self.validator.check(context, plan)
        turn.trace["plan"] = plan.outline()
        if doubt or not plan.repeat:
            state.active_system_flow = None
        if doubt:
            turn.track = "clarify"
            self.clarifier.respond(context, doubt)
        else:
            turn.track = plan.tracks[0]
            self._carry_out(context, plan)
        if not (plan.chitchat or (doubt and doubt.reason in ("empty", "unclear"))):  # "anyone there?" and then "yes"
            state.lapsed_flow = None
        self.desk.count_failure(context)

    def _carry_out(self, context: TurnContext, plan: TurnPlan) -> None:
        if plan.repeat:
            self._repeat(context)
            return
        if plan.handoff:
            self.desk.hand_over(context, "asked for a person")
        elif plan.commands:
            self.tasks.handle(context, plan.commands)
        elif plan.knowledge:
            context.state.pause_task()
            context.turn.intent, context.retrieval = plan.knowledge, plan.retrieval
            self.knowledge.handle(context, plan.knowledge)
        elif plan.chitchat:
            context.state.pause_task()
            self.chitchat.handle(context, plan.chitchat)
        self._offer_to_resume(context)

    def _repeat(self, context: TurnContext) -> None:
        latest = self.transcript.latest(context.state.sender_id, 3)
        said = [turn.messages for turn in latest if turn.messages and turn.is_open_to(context.state.authenticated_id)]
        if said:
            context.turn.messages += said[-1]
        else:
            self.voice.say(context, "empty")

    def _offer_to_resume(self, context: TurnContext) -> None:
        state = context.state
        busy = state.active_task or state.active_system_flow or context.turn.provisional or state.handled_by == "human"
        if state.paused_tasks and not busy:
            buttons = [
                self.voice.button(context, "continue", payloads.RESUME),
                self.voice.button(context, "cancel", payloads.CANCEL),
            ]
            title = self.tasks.title(state.paused_tasks[-1], context.language)
            self.voice.say(context, "offer_resume", buttons, task=title)
            offer = SystemQuestion(name="offer_resume", accept=payloads.RESUME, decline=payloads.CANCEL)
            state.active_system_flow = offer
