"""Plans a message, and then checks and carries out each plan in its order. One turn asks one question, and last."""

from collections.abc import Sequence
from dataclasses import dataclass

from xiaoer.base.text import fold
from xiaoer.dialogue import answers, payloads
from xiaoer.dialogue.clarify import ClarifyResponder
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.handoff import HandoffDesk
from xiaoer.dialogue.messages import UserMessage
from xiaoer.dialogue.plans import SEARCH, Doubt, ResumeFlow, StartFlow, TurnPlan
from xiaoer.dialogue.ports import Answerer, Tasks, Transcript, TurnPlanner, Voice
from xiaoer.dialogue.state import SystemQuestion
from xiaoer.dialogue.turns import Track
from xiaoer.dialogue.validator import TurnPlanValidator


@dataclass(frozen=True)
class _Ran:
    plan: TurnPlan
    doubt: Doubt | None
    track: Track | None
    intent: str | None
    first_message: int  # its place among the turn's


def _is_a_guess_at_a_passage(context: TurnContext, ran: _Ran) -> bool:
    """Words like an intent's examples have no search of the planner's: their passage may well answer twice running."""
    return ran.track == "knowledge" and bool(ran.plan.retrieval) and not context.turn.trace.get("usage")


def _answers_as_before(context: TurnContext, message: UserMessage) -> bool:
    """Whether the answer is in the very words that the customer has just answered with something new."""
    state, said = context.state, context.turn.messages
    if state.open_task or not (state.recent and said and message.text) or context.turn.provisional:
        return False
    last, focus = state.recent[-1], state.focused_object
    is_asked_anew = message.text.startswith(last.user) or (focus and fold(focus.id) in fold(message.text))
    return bool(last.bot) and said[-1].text.startswith(last.bot.rstrip("…")) and not is_asked_anew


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
        state, turn = context.state, context.turn
        state.afterwards = []  # left by a crash, and the customer has moved on
        self._focus_on_object(context, message)
        plans = [TurnPlan(knowledge=SEARCH)] if message.agent and message.text else self.planner.plan(context)
        ran = self._run(context, plans, state.active_system_flow)
        if not ran:  # catching up has begun another write, and the plans wait for it
            return
        main = next((each for each in reversed(ran) if each.track == "task"), None)
        main = main or next((each for each in ran if each.plan.topic and not each.doubt), ran[-1])
        turn.trace["plan"], turn.intent = main.plan.outline(), main.intent
        turn.track = "human" if ran[-1].track == "human" else main.track
        if self.validator.abilities.has_topics:
            turn.trace["topic"], turn.trace["offered"] = self.validator.topics_of(main.plan, main.doubt)
        if len(plans) > 1:
            turn.trace["plans"] = [each.plan.outline() for each in ran]
        if not (main.plan.chitchat or (main.doubt and main.doubt.reason in ("empty", "unclear"))):
            state.lapsed_flow = None  # else it is kept, for "anyone there?" and then "yes"
        if not (ran[-1].doubt or ran[-1].plan.repeat or ran[-1].plan.chitchat == "bye" or turn.track == "human"):
            self._turn_to_what_waits(context)
        is_answered = main.track == "task" or (
            self.validator.abilities.has_topics and _is_a_guess_at_a_passage(context, main)
        )
        is_stuck = is_answered and len(ran) == 1 and _answers_as_before(context, message)
        if is_stuck and not turn.messages[-1].buttons:
            self.voice.say(context, "nothing_more")
        self.desk.count_failure(context, is_stuck=is_stuck)

    def go_on_after_write(self, context: TurnContext) -> None:
        """Serves what the message that gave its consent also asked for."""
        state, turn = context.state, context.turn
        if turn.provisional:
            return
        plans, state.afterwards = state.afterwards, []
        main = turn.track, turn.intent
        if turn.track == "human" or state.handled_by == "human":
            return
        if plans:
            held = SystemQuestion(name="afterwards", held={str(n): plan.words or "" for n, plan in enumerate(plans)})
            turn.trace.setdefault("plans", []).extend(each.plan.outline() for each in self._run(context, plans, held))
        self._turn_to_what_waits(context)
        turn.track, turn.intent = main

    def _focus_on_object(self, context: TurnContext, message: UserMessage) -> None:
        option = answers.picked_option(context.state, message.text) if message.text else None
        card = message.object or (option.object if option else None)
        if card and self.validator.abilities.taking(card.type):
            context.state.focused_object = card

    def _run(self, context: TurnContext, plans: Sequence[TurnPlan], asked: SystemQuestion | None) -> list[_Ran]:
        state, turn, said = context.state, context.turn, context.words
        ran: list[_Ran] = []
        for place, plan in enumerate(plans):
            if turn.provisional:
                state.afterwards = [
                    each.model_copy(update={"retrieval": None, "words": each.words or said})
                    for each in plans[place:]
                    if self.validator.quotes_the_customer(context, each, asked)
                ]
            if turn.provisional or (ran and ran[-1].track == "human"):
                break
            if ran:
                plan = self._after(context, ran[-1], plan)
            if any(later.continues_a_task for later in plans[place + 1 :]) and not plan.ends_a_task:
                state.pause_task()  # with no word about it, as it goes on in this same turn
            context.words, turn.intent, first_message = plan.words or said, None, len(turn.messages)
            state.focused_object = self.validator.named_object(context, plan, asked) or state.focused_object
            doubt = self.validator.check(context, plan, asked)
            if state.active_system_flow is asked and (doubt or not plan.repeat):
                state.active_system_flow = None
            turn.track = "clarify" if doubt else plan.tracks[0]
            if doubt:
                self.clarifier.respond(context, doubt, asked)
            else:
                self._carry_out(context, plan)
            if ran and turn.messages[first_message:] == turn.messages[ran[-1].first_message : first_message]:
                del turn.messages[first_message:]  # two questions had the one answer
            state.note_focus()
            ran.append(_Ran(plan, doubt, turn.track, turn.intent, first_message))
        return ran

    def _after(self, context: TurnContext, earlier: _Ran, plan: TurnPlan) -> TurnPlan:
        """If the plan before has left its task at a question, one of the two must wait."""
        state = context.state
        if not (earlier.track == "task" and state.active_task and plan.commands):
            return plan
        if not plan.continues_a_task:
            later = [c.model_copy(update={"later": True}) if isinstance(c, StartFlow) else c for c in plan.commands]
            return plan.model_copy(update={"commands": later})
        del context.turn.messages[earlier.first_message :]
        state.active_task.queued = True
        state.pause_task()
        return plan

    def _carry_out(self, context: TurnContext, plan: TurnPlan) -> None:
        if plan.repeat:
            self._repeat(context)
        elif plan.handoff:
            self.desk.hand_over(context, "asked for a person")
        elif plan.commands:
            first_message = len(context.turn.messages)
            self.tasks.handle(context, plan.commands)
            self._say_what_was_taken(context, first_message)
        elif plan.knowledge:
            context.state.pause_task()
            context.turn.intent, context.retrieval = plan.knowledge, plan.retrieval
            self.knowledge.handle(context, plan.knowledge)
        elif plan.chitchat == "wait":
            self.voice.say(context, "take_your_time")
        elif plan.chitchat:
            context.state.pause_task()
            self.chitchat.handle(context, plan.chitchat)

    def _say_what_was_taken(self, context: TurnContext, first_message: int) -> None:
        """Only what the task's own words have not shown, and only while the customer can still correct it."""
        messages, taken, context.taken = context.turn.messages, context.taken, []
        shown = " ".join(message.text for message in messages[first_message:])
        task = context.state.active_task
        if task is None or context.turn.missed:
            return
        # A confirmation is trusted to put values in its own words, but not to repeat a reason.
        news = [each for each in dict.fromkeys(taken) if each.is_free_text or not task.consent]
        if unseen := [each._asdict() for each in news if each.value.split(" · ")[0] not in shown]:
            count = len(messages)
            self.voice.say(context, "noted", taken=unseen)
            messages[first_message:] = [*messages[count:], *messages[first_message:count]]

    def _repeat(self, context: TurnContext) -> None:
        latest = self.transcript.latest(context.state.sender_id, 3)
        said = [turn.messages for turn in latest if turn.messages and turn.is_open_to(context.state.authenticated_id)]
        if said:
            context.turn.messages += said[-1]
        else:
            self.voice.say(context, "empty")

    def _turn_to_what_waits(self, context: TurnContext) -> None:
        """A queued task starts by itself. One that was broken off is offered, once."""
        state, turn = context.state, context.turn
        main = turn.track, turn.intent
        while state.paused_tasks and not (
            state.active_task or state.active_system_flow or turn.provisional or state.handled_by == "human"
        ):
            task = state.paused_tasks[-1]
            if not task.queued or state.attempt:
                self._offer_to_resume(context)
                break
            self._carry_out(context, TurnPlan(commands=[ResumeFlow()]))
            state.note_focus()
        turn.track, turn.intent = main

    def _offer_to_resume(self, context: TurnContext) -> None:
        task = context.state.paused_tasks[-1]
        if task.offered:
            return
        task.offered = True
        buttons = [
            self.voice.button(context, "continue", payloads.RESUME),
            self.voice.button(context, "cancel", payloads.CANCEL),
        ]
        self.voice.say(context, "offer_resume", buttons, task=self.tasks.title(task, context.language))
        offer = SystemQuestion(name="offer_resume", accept=payloads.RESUME, decline=payloads.CANCEL)
        context.state.active_system_flow = offer
