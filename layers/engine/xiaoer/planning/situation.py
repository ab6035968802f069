"""A message and all that it is read against. What is learnt is loaded only when a reader asks for it."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from xiaoer.dialogue.abilities import Abilities
from xiaoer.dialogue.context import TurnContext
from xiaoer.flows import values
from xiaoer.flows.definitions import Slot
from xiaoer.flows.run import Run
from xiaoer.language import grammar
from xiaoer.language.utterance import Clause, Utterance
from xiaoer.planning.labels import OUT_OF_SCOPE
from xiaoer.planning.requests import Requests

if TYPE_CHECKING:
    from xiaoer.knowledge.index import Index
    from xiaoer.nlp.classifier import Classifier, Guess

_CUE = 2.5  # log-odds that a word such as "how" or "sorry" adds to what is learnt
_CONSIDERED = 8


@dataclass(frozen=True)
class Ranking:
    guesses: list[Guess]  # best first
    stranger: float  # the similarity to what is out of scope. That is no one thing, so only its nearest example counts

    @property
    def best(self) -> Guess:
        return self.guesses[0]


@dataclass(eq=False, repr=False)
class Situation:
    context: TurnContext
    utterance: Utterance
    requests: Requests
    classifier: Callable[[], Classifier]
    index: Callable[[], Index]
    documents: Mapping[str, Collection[str]]  # of each intent that names some
    _rankings: dict[str, Ranking] = field(default_factory=dict)
    _acts: dict[int, dict[str, float]] = field(default_factory=dict)

    @property
    def abilities(self) -> Abilities:
        return self.requests.abilities

    @property
    def clauses(self) -> list[Clause]:
        return self.utterance.clauses

    @property
    def everything(self) -> tuple[int, ...]:
        return tuple(range(len(self.clauses)))

    @cached_property
    def run(self) -> Run | None:
        """The task that a plain answer would be for."""
        task = self.context.state.open_task
        return self.requests.tasks.run_of(self.context, task) if task else None

    @property
    def asked(self) -> str | None:
        return self.run.task.asking if self.run else None

    @cached_property
    def free_text(self) -> Slot | None:
        """The slot that is asked for, if anything at all may answer it."""
        if not (self.run and self.asked and self.run.choices_for(self.asked) is None):
            return None
        slot = self.run.program.slots[self.asked]
        return slot if values.is_free_text(slot) else None

    def lacks_its_object(self, name: str) -> bool:
        """Whether it is an intent that needs an object of a kind that the conversation has not had."""
        needed = self.abilities.named[name].objects if self.abilities.has("intent", name) else ()
        return bool(needed) and not any(map(self.context.state.latest, needed))

    def stretch(self, places: Sequence[int]) -> Clause:
        is_whole = len(places) == len(self.clauses)
        return self.utterance.whole if is_whole else self.utterance.stretch([self.clauses[place] for place in places])

    def rank(self, masked: str) -> Ranking:
        if masked not in self._rankings:
            classifier = self.classifier()
            ranked = classifier.rank(masked, len(classifier.labels))
            stranger = next((guess.similarity for guess in ranked if guess.label == OUT_OF_SCOPE), 0)
            known = [guess for guess in ranked if guess.label != OUT_OF_SCOPE]
            if chances := classifier.topics(masked):
                from xiaoer.planning.topics import asked_about, with_topics

                chances = asked_about(chances) if grammar.finds("asks_to_know", masked) else chances
                known = with_topics(known, chances, self.abilities, classifier.thresholds.act, stranger)
            self._rankings[masked] = Ranking(known[:_CONSIDERED], stranger)
        return self._rankings[masked]

    def does(self, place: int, *acts: str) -> float:
        """How likely it is that the clause does one of these: see the language packs' acts.yaml."""
        if place not in self._acts:
            clause = self.clauses[place]
            odds = self.classifier().acts(self.stretch([place]).masked)
            odds["question"] += _CUE * (clause.is_question + ("?" in clause.closer) - 0.5)
            odds["request"] += _CUE * 0.6 * bool(grammar.finds("request", clause.text))
            odds["correction"] += _CUE * 0.4 * bool(grammar.finds("correction", clause.text))
            odds["trouble"] += _CUE * bool(grammar.opens_with("because", f"{clause.joiner} {clause.text}"))
            total = sum(map(math.exp, odds.values()))
            self._acts[place] = {act: math.exp(each) / total for act, each in odds.items()}
        return sum(self._acts[place][act] for act in acts)

    def asks(self, place: int) -> float:
        return self.does(place, "question", "request")
