"""Reads a message: many readers propose, one step chooses, and a model is asked only if the choice is not plain."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from xiaoer.dialogue import answers, plans
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.plans import TurnPlan
from xiaoer.dialogue.trace import ReadingTrace
from xiaoer.language.detection import foreign_language
from xiaoer.planning.buttons import Buttons, doing, doubting
from xiaoer.planning.choosing import Choice, choose
from xiaoer.planning.chosen import Chosen
from xiaoer.planning.config import Understanding
from xiaoer.planning.readers import answers as answer_reader
from xiaoer.planning.readers import consent, controls, corrections, files, products, references, remarks
from xiaoer.planning.readers import requests as request_reader
from xiaoer.planning.readings import Reading
from xiaoer.planning.requests import Requests
from xiaoer.planning.sequencing import in_order
from xiaoer.planning.situation import Situation

if TYPE_CHECKING:
    from xiaoer.knowledge.index import Index
    from xiaoer.nlp.classifier import Classifier

Reader = Callable[[Situation], Iterable[Reading]]
ModelPlanner = Callable[[Situation], Sequence[TurnPlan]]  # none when the model is off, down or lost
_BY_GRAMMAR: Sequence[Reader] = (
    references.by_grammar,
    consent.read,
    controls.by_grammar,
    corrections.by_grammar,
    answer_reader.by_grammar,
)
_LEARNT: Sequence[Reader] = (
    request_reader.read,
    answer_reader.learnt,
    corrections.learnt,
    controls.learnt,
    references.learnt,
    remarks.read,
)
_UNBEATABLE = 0.97  # no learnt reading scores as much
_TRACED = 8


@dataclass(frozen=True, kw_only=True)
class Planner:
    requests: Requests
    classifier: Callable[[], Classifier]
    index: Callable[[], Index]
    documents: Mapping[str, Collection[str]]  # of each intent that names some
    understanding: Understanding
    languages: Sequence[str]
    model: ModelPlanner | None = None

    def plan(self, context: TurnContext) -> Sequence[TurnPlan]:
        message, buttons = context.message, Buttons(self.requests)
        assert message is not None
        if message.object:
            return [buttons.for_card(context, message.object)]
        if message.payload and (plan := buttons.for_button(context, message.payload)):
            return [plan]
        if not (message.text or message.payload):
            return [doubting("attachment")]
        option = answers.picked_option(context.state, message.text) if message.text else None
        stands_for = message.payload or (option.payload if option and not str(option.payload).startswith("/") else None)
        if stands_for is None:
            return self._read(context, str(message.text), may_ask_model=True)
        # A button of the bot's own, whose payload stands for something that the customer might have typed.
        read = self._read(context, stands_for, may_ask_model=False)
        return [plan.model_copy(update={"words": plan.words or stands_for}) for plan in read]

    def _read(self, context: TurnContext, words: str, *, may_ask_model: bool) -> Sequence[TurnPlan]:
        situation = Situation(
            context, self.requests.utterance(context, words), self.requests, self.classifier, self.index, self.documents
        )
        if not situation.clauses:
            return [doing(plans.AskAgain()) if context.state.consent_on_screen else doubting("empty")]
        open_flow = situation.run.task.flow if situation.run else None
        proposed = [reading for read in _BY_GRAMMAR for reading in read(situation)]
        choice = choose(proposed, len(situation.clauses), open_flow)
        if choice.score < _UNBEATABLE:
            if self._is_in_another_language(situation):
                return [doubting("language")]
            proposed += [reading for read in _LEARNT for reading in read(situation)]
            proposed += list(products.read(situation, proposed))
            proposed += list(files.read(situation, proposed))
            choice = choose(proposed, len(situation.clauses), open_flow)
        context.turn.trace["reading"] = _traced(situation, proposed, choice)
        is_settled = choice.is_plain or any(reading.kind == "consent" for reading in choice.readings)
        if self.model and may_ask_model and not is_settled and (planned := self.model(situation)):
            return planned
        return in_order(Chosen(situation, choice, proposed), asks_which_first=self.understanding.several == "ask")

    def _is_in_another_language(self, situation: Situation) -> bool:
        """A reason, a name or an address may be in any language."""
        language = foreign_language(situation.utterance.normal.typed)
        takes_anything = (
            situation.run
            and situation.asked
            and situation.run.program.slots[situation.asked].type in ("name", "address")
        )
        is_ours = any(own.split("-")[0] == language for own in self.languages)
        return bool(language and not (is_ours or situation.free_text or takes_anything))


def _traced(situation: Situation, proposed: Sequence[Reading], choice: Choice) -> ReadingTrace:
    origins = situation.utterance.normal.origins
    likeliest = sorted(proposed, key=lambda each: (each not in choice.readings, -each.score))[:_TRACED]
    return {
        "spans": [(span.kind, origins[span.start], origins[span.end]) for span in situation.utterance.spans[:_TRACED]],
        "clauses": [(origins[clause.start], origins[clause.end]) for clause in situation.clauses],
        "readings": [
            {"kind": each.kind, "label": each.label, "clauses": each.clauses, "score": round(each.score, 2)}
            | ({"chosen": True} if each in choice.readings else {})
            for each in likeliest
        ],
    }
