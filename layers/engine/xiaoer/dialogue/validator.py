from collections.abc import Callable, Iterable
from dataclasses import dataclass

from xiaoer.base.text import fold
from xiaoer.dialogue import answers, payloads, seen
from xiaoer.dialogue.abilities import Abilities
from xiaoer.dialogue.clarify import MAX_GUESSES
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import ObjectRef
from xiaoer.dialogue.plans import (
    CATALOG,
    SEARCH,
    AnswerConsent,
    AskAgain,
    CancelFlow,
    Choose,
    Command,
    Doubt,
    Reopen,
    ResumeFlow,
    SetSlots,
    StartFlow,
    TurnPlan,
)
from xiaoer.dialogue.ports import Tasks
from xiaoer.dialogue.state import SystemQuestion
from xiaoer.dialogue.tasks import Task
from xiaoer.language.consent import Matter, assent
from xiaoer.language.utterance import utterance_of

MAX_COMMANDS = 4


@dataclass(eq=False, repr=False)
class TurnPlanValidator:
    """Trusts nothing in a plan, whoever made it: a rule, a model, or a client that forged a button."""

    abilities: Abilities
    tasks: Tasks
    least_confidence: Callable[[], float]  # asked only about a guess, since it loads the classifier
    matter_of: Callable[[TurnContext, Task], Matter]

    def check(self, context: TurnContext, plan: TurnPlan, asked: SystemQuestion | None = None) -> Doubt | None:
        """`asked` is the bot's own question that the message answers, which holds the words that led to it."""
        if plan.doubt:
            return plan.doubt
        said = _said(context, asked)
        if not plan.tracks or len(plan.commands) > MAX_COMMANDS or not self.quotes_the_customer(context, plan, asked):
            return Doubt(reason="unclear")
        if not self._names_are_known(plan):
            return Doubt(reason="unclear")
        offered = dict.fromkeys(plan.targets, context.words)
        starting = [command for command in plan.commands if isinstance(command, StartFlow) and not command.later]
        if len(plan.tracks) > 1 or len(starting) > 1:
            return Doubt(reason="several" if len(offered) > 1 else "unsure", candidates=offered)
        if plan.confidence < 1 and plan.confidence < self.least_confidence():
            return Doubt(reason="unsure", candidates=offered)
        if plan.knowledge and self._lacks_object(context, plan.knowledge):
            return Doubt(reason="missing_object", candidates=offered)
        return next(
            filter(None, (self._check_command(context, plan, command, said) for command in plan.commands)), None
        )

    def named_object(
        self, context: TurnContext, plan: TurnPlan, asked: SystemQuestion | None = None
    ) -> ObjectRef | None:
        """The plan's object, if the customer typed its id or has it in view, and the bot has a use for it."""
        named, state = plan.object, context.state
        if named is None or not self.abilities.taking(named.type):
            return None
        is_in_view = any(option.object == named for option in (*state.cards, *state.in_view))
        return named if is_in_view or _grounded(_said(context, asked), [named.id]) else None

    def quotes_the_customer(self, context: TurnContext, plan: TurnPlan, asked: SystemQuestion | None) -> bool:
        return not plan.words or _grounded(_said(context, asked), [plan.words])

    def topics_of(self, plan: TurnPlan, doubt: Doubt | None) -> tuple[str | None, list[str]]:
        """The topic that is acted on, and those that are offered instead."""
        if doubt is None:
            return plan.topic or next(map(self.abilities.topic_of, plan.targets), None), []
        offered = (doubt.topics.get(name) or plan.topic or self.abilities.topic_of(name) for name in doubt.candidates)
        return None, [topic for topic in list(offered)[:MAX_GUESSES] if topic]

    def _names_are_known(self, plan: TurnPlan) -> bool:
        flows = [command.flow for command in plan.commands if isinstance(command, StartFlow)]
        known_intent = plan.knowledge in (None, SEARCH, CATALOG) or self.abilities.has("intent", str(plan.knowledge))
        return known_intent and all(self.abilities.has("flow", flow) for flow in flows)

    def _lacks_object(self, context: TurnContext, intent: str) -> bool:
        needed = self.abilities.named[intent].objects if intent in self.abilities.named else None
        focus = context.state.focused_object
        return bool(needed and (focus is None or focus.type not in needed))

    def _check_command(self, context: TurnContext, plan: TurnPlan, command: Command, said: list[str]) -> Doubt | None:
        state = context.state
        match command:
            case StartFlow():
                allowed = command.slots.keys() <= self.abilities.named[command.flow].slots
                return None if allowed and _grounded(said, command.slots.values()) else Doubt(reason="unclear")
            case SetSlots():
                tasks = (state.active_task, *reversed(state.paused_tasks))
                task = next((task for task in tasks if task and command.flow in (None, task.flow)), None)
                allowed = task is not None and all(name in self.tasks.open_slots(task) for name in command.values)
                alone = len(plan.commands) == 1
                return (
                    None if allowed and alone and _grounded(said, command.values.values()) else Doubt(reason="unclear")
                )
            case AnswerConsent():
                return (
                    _check_consent(context, command, self.matter_of)
                    if len(plan.commands) == 1
                    else Doubt(reason="unclear")
                )
            case ResumeFlow() | CancelFlow():
                running = [task.flow for task in (state.active_task, *state.paused_tasks) if task]
                return None if running and command.flow in (None, *running) else _gone(context)
            case Reopen():
                return None if state.open_task and command.slot in state.open_task.marks else _gone(context)
            case Choose() | AskAgain():
                return None if state.open_task else _gone(context)


def _said(context: TurnContext, asked: SystemQuestion | None) -> list[str]:
    """The customer's own words and cards that a plan may take values from."""
    message, state = context.message, context.state
    said = list(asked.held.values()) if asked else []
    if message:
        option = answers.picked_option(state, message.text) if message.text else None
        card = message.object or (option.object if option else None)
        said += [message.text or message.payload or "", card.id if card else ""]
        said += [option.payload] if option and option.payload else []
    return said


def _grounded(said: list[str], values: Iterable[str]) -> bool:
    said = [fold(words) for words in said]
    return all(fold(value) and any(fold(value) in words for words in said) for value in values)


def _check_consent(
    context: TurnContext, answer: AnswerConsent, matter_of: Callable[[TurnContext, Task], Matter]
) -> Doubt | None:
    task, message = context.state.active_task, context.message
    if not (task and task.consent and message) or answer.consent_id not in (None, task.consent.id):
        return _gone(context)
    if not answer.granted:
        return None
    button = payloads.consent(task.consent.id, granted=True)
    if message.payload == button:
        return None
    text = message.text or ""
    option = answers.picked_option(context.state, text)
    agreed = assent(utterance_of(text), matter_of(context, task))  # the whole message, whatever the plan was for
    if not ((agreed and agreed.granted) or (option and option.payload == button)):
        return Doubt(reason="unclear")
    return None if seen.answers_this_question(context, message, task.consent) else _gone(context)


def _gone(context: TurnContext) -> Doubt:
    return Doubt(reason="lapsed" if context.state.lapsed_flow else "out_of_date")
