"""Planning, cheapest first: rules, the classifier, a confident passage, a model, and else a question back."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace

from xiaoer.base.text import bare
from xiaoer.dialogue import answers, plans
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.plans import SEARCH, Doubt, TurnPlan
from xiaoer.knowledge.index import Index
from xiaoer.language import grammar
from xiaoer.planning.intents import CHITCHAT, HUMAN, IntentReader, Reading, is_own
from xiaoer.planning.open_question import OpenQuestion
from xiaoer.planning.requests import Requests
from xiaoer.planning.rules import RulePlanner, doing, doubting

ModelPlanner = Callable[[TurnContext, str], TurnPlan | None]  # None when the model is off, down or lost


@dataclass(eq=False, repr=False)
class CascadePlanner:
    rules: RulePlanner
    requests: Requests
    reader: IntentReader
    documents: Mapping[str, Collection[str]]  # of each intent that names some
    index: Callable[[], Index]
    model: ModelPlanner | None = None

    def plan(self, context: TurnContext) -> TurnPlan:
        message = context.message
        assert message is not None
        if message.object:
            return self.rules.for_card(context, message.object)
        if message.payload:
            return self.rules.for_button(context, message.payload) or self._for_words(context, message.payload)
        if message.text is None:
            return doubting("attachment")
        if plan := self.rules.for_text(context, message.text):
            return plan
        option = answers.picked_option(context.state, message.text)
        if option and option.payload and not option.payload.startswith("/"):
            return self._for_words(context, option.payload)
        return self._understand(context, message.text)

    def _for_words(self, context: TurnContext, words: str) -> TurnPlan:
        """A button of the bot's own, whose payload stands for something that the customer might have typed."""
        plan = self.rules.for_text(context, words) or self._understand(context, words)
        plan.words = plan.words or words
        return plan

    def _understand(self, context: TurnContext, text: str) -> TurnPlan:
        task = context.state.open_task
        question = OpenQuestion(self.requests.tasks.run_of(context, task), text) if task else None
        if question and (plan := question.plain_answer()):
            return plan
        reading = self._read(context, text)
        if question and question.is_called_off(reading):
            return doing(plans.CancelFlow())
        is_flow = self.requests.abilities.has("flow", reading.best.label)
        if question is None or question.is_left_for(reading, is_flow=is_flow):
            plan = self._from_reading(context, reading) or self._beyond_classifier(context, reading)
            return plan or _unsure(reading)
        return self._within_task(context, question, reading)

    def _read(self, context: TurnContext, text: str) -> Reading:
        """Dates, numbers and addresses make a request look unlike its examples, so it is read again without them."""
        reading = self.reader.read(text)
        flow = next(
            (guess.label for guess in reading.guesses if self.requests.abilities.has("flow", guess.label)), None
        )
        if flow is None or reading.verdict not in ("ask", "decline"):
            return reading
        found = self.requests.values_in(context, flow, text)
        plain = self.reader.read(found.rest) if found.given and bare(found.rest) else reading
        return replace(plain, words=text) if plain.verdict == "act" and plain.best.label == flow else reading

    def _within_task(self, context: TurnContext, question: OpenQuestion, reading: Reading) -> TurnPlan:
        state, text = context.state, reading.words
        asks = grammar.is_question(text)
        same_flow = reading.verdict == "act" and state.open_task and reading.best.label == state.open_task.flow
        answer = question.answer()
        only_asks_again = not state.active_task and all(map(grammar.is_request, grammar.clauses(text)))
        if same_flow and (answer is None or only_asks_again):
            return self._from_reading(context, reading) or _unsure(reading)
        if answer and not asks:
            return answer
        if plan := self._beyond_classifier(context, reading, search=asks):
            return plan
        if state.active_task and not (asks and reading.verdict == "ask" and is_own(reading.best.label)):
            return answer or self._ask_again(context, text)
        return _unsure(reading)

    def _ask_again(self, context: TurnContext, text: str) -> TurnPlan:
        task = context.state.active_task
        return doing(plans.SetSlots(values={task.asking: text}) if task and task.asking else plans.AskAgain())

    def _from_reading(self, context: TurnContext, reading: Reading) -> TurnPlan | None:
        task, label = context.state.open_task, reading.best.label
        first_clause = next(iter(grammar.clauses(reading.words)), "")
        drops_task = task and (task.flow in reading.turned_down or grammar.control(first_clause) == "cancel")
        if reading.verdict == "several":
            asked = self.model(context, reading.words) if self.model else None
            return asked or TurnPlan(doubt=Doubt(reason="several", candidates=reading.several), planner="classifier")
        if reading.verdict == "negated":
            return doing(plans.CancelFlow()) if drops_task else doubting("declined")
        if reading.verdict != "act":
            return None
        if self._may_ask_about_flow(reading) and (plan := self._from_files(context, reading)):
            return plan
        if is_own(label):
            plan = self.requests.plan(context, label, reading.words)
        else:
            plan = TurnPlan(handoff=True) if label == HUMAN else TurnPlan(chitchat=label.removeprefix(CHITCHAT))
        if drops_task and plan.commands:
            plan.commands.insert(0, plans.CancelFlow())
        return plan.model_copy(update={"confidence": reading.best.confidence, "planner": "classifier"})

    def _may_ask_about_flow(self, reading: Reading) -> bool:
        """A question about returns looks a little like a request for one, and the files know better."""
        is_weak = reading.best.confidence < 2 * self.reader.classifier().thresholds.act
        is_flow = self.requests.abilities.has("flow", reading.best.label)
        return is_weak and is_flow and grammar.is_general_question(reading.words)

    def _from_files(self, context: TurnContext, reading: Reading) -> TurnPlan | None:
        found = self.index().search(reading.words, language=context.language)
        if found.answered:
            return TurnPlan(knowledge=SEARCH, planner="search", retrieval=found)
        # An intent that is only likely, and a passage of its files that only nearly answers, are together enough.
        least = self.reader.classifier().thresholds.ask
        likely = (guess.label for guess in reading.guesses[:2] if guess.confidence >= least)
        intent = next((label for label in likely if label in self.documents), None)
        if not (intent and grammar.is_question(reading.words)):
            return None
        found = self.index().search(reading.words, documents=self.documents[intent], language=context.language)
        return TurnPlan(knowledge=intent, planner="search", retrieval=found) if found.answered else None

    def _beyond_classifier(self, context: TurnContext, reading: Reading, *, search: bool = True) -> TurnPlan | None:
        if search and (plan := self._from_files(context, reading)):
            return plan
        return self.model(context, reading.words) if self.model else None


def _unsure(reading: Reading) -> TurnPlan:
    guesses = [guess.label for guess in reading.guesses if is_own(guess.label)] if reading.verdict == "ask" else []
    doubt = Doubt(reason="unsure" if guesses else "unclear", candidates=dict.fromkeys(guesses, reading.words))
    return TurnPlan(doubt=doubt, confidence=reading.best.confidence, planner="classifier")
