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
from xiaoer.language.goods import with_items, without_the_unwanted
from xiaoer.language.normal import tokens
from xiaoer.language.utterance import Clause, Utterance
from xiaoer.planning.labels import OUT_OF_SCOPE
from xiaoer.planning.requests import Requests
from xiaoer.planning.subjects import Subjects, by_mood, last_served, served_by

if TYPE_CHECKING:
    from xiaoer.knowledge.index import Index
    from xiaoer.nlp.classifier import Classifier, Guess

_CUE = 2.5  # log-odds that a word such as "how" or "sorry" adds to what is learnt
_CONSIDERED = 8
_LOOKED_BACK = 60  # characters
VAGUE_WITHIN = 6  # words or characters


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
    _subjects: dict[str, Subjects] = field(default_factory=dict)
    _rankings: dict[tuple[str, tuple[float, ...]], Ranking] = field(default_factory=dict)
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
    def is_a_list(self) -> bool:
        """Of questions that each make sense alone, so that reading them as one would only cost time."""
        in_full = (each.is_question and len(tokens(each.text)) >= VAGUE_WITHIN for each in self.clauses)
        return len(self.clauses) > 1 and all(in_full)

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

    def subjects(self, masked: str) -> Subjects:
        if masked not in self._subjects:
            last = last_served(self.context.state)
            served = served_by(last, self.abilities) or ("shop" if self.abilities.has("intent", last or "") else None)
            alone = self.classifier().subjects(masked)
            if alone:
                alone = by_mood(alone, masked, self.utterance.whole.masked)
            self._subjects[masked] = Subjects.after(
                served, alone, is_in_a_task=bool(self.run and grammar.finds("request", masked))
            )
        return self._subjects[masked]

    def subjects_of(self, stretch: Clause) -> Subjects:
        """A clause is weighed with the whole message, unless it is plainly a matter of its own."""
        own, is_listed = self.subjects(self.without_goods(stretch)), all(each.is_question for each in self.clauses)
        if not own.chances or is_listed or stretch.joiner or grammar.names_any_deed(stretch.text):
            return own
        whole = self.subjects(self.without_goods(self.utterance.whole))
        return own if own is whole else own.within(whole)

    def runs_on(self, stretch: Clause) -> bool:
        """Whether it is a few words more about a deed that the message has just named."""
        is_vague = len(tokens(stretch.text)) <= VAGUE_WITHIN and not grammar.names_any_deed(stretch.text)
        return is_vague and not stretch.joiner and grammar.names_any_deed(self.before(stretch))

    def before(self, stretch: Clause) -> str:
        return self.utterance.text[max(stretch.start - _LOOKED_BACK, 0) : stretch.start]

    def names_goods(self, stretch: Clause) -> bool:
        catalogue = self.requests.catalogue()
        return bool(catalogue and catalogue.goods_in(without_the_unwanted(stretch.masked)))

    def without_goods(self, stretch: Clause) -> str:
        """A product's name would drown the words around it, so it is read as "item"."""
        catalogue, words = self.requests.catalogue(), without_the_unwanted(stretch.masked)
        return with_items(words, catalogue.goods_in(words)) if catalogue else words

    def rank(self, masked: str, subjects: Subjects | None = None) -> Ranking:
        """`subjects` are those of the words that these stand for."""
        subjects = subjects or self.subjects(masked)
        key = masked, tuple(subjects.chances.values())
        if key not in self._rankings:
            classifier = self.classifier()
            ranked = classifier.rank(masked, len(classifier.labels))
            stranger = next((guess.similarity for guess in ranked if guess.label == OUT_OF_SCOPE), 0)
            known = [guess for guess in ranked if guess.label != OUT_OF_SCOPE]
            if chances := classifier.topics(masked):
                from xiaoer.planning.topics import with_topics

                known = with_topics(known, chances, subjects, self.abilities, classifier.thresholds.act, stranger)
            self._rankings[key] = Ranking(known[:_CONSIDERED], stranger)
        return self._rankings[key]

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
