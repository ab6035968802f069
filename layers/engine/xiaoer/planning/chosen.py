"""The readings that were chosen, as the steps that turn them into plans see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from xiaoer.dialogue.plans import TurnPlan
from xiaoer.flows import values
from xiaoer.flows.program import Program
from xiaoer.language import grammar
from xiaoer.planning.choosing import Choice
from xiaoer.planning.readings import ONLY_ACCOMPANY, Kind, Reading
from xiaoer.planning.situation import Situation

_TROUBLE_FROM = 0.55


@dataclass(eq=False, repr=False)
class Chosen:
    situation: Situation
    choice: Choice
    proposed: Sequence[Reading]

    def of(self, *kinds: Kind) -> list[Reading]:
        return [each for each in self.choice.readings if each.kind in kinds]

    def places_of(self, *kinds: Kind) -> list[int]:
        return sorted(place for each in self.of(*kinds) for place in each.clauses)

    def plan_of(self, reading: Reading) -> TurnPlan:
        assert reading.plan is not None
        plan = reading.plan.model_copy()
        if reading.confidence < 1:
            plan.confidence, plan.planner = reading.confidence, "classifier"
        if reading.kind == "question" and len(reading.clauses) < len(self.situation.clauses):
            plan.words = self.situation.stretch(reading.clauses).words
        return plan

    def remarks(self) -> list[int]:
        """The clauses that ask for nothing of their own, and may hold values for those that do."""
        repeating = [place for place in self.places_of("unanswerable") if self.says_it_again(place)]
        return sorted([*self.places_of(*ONLY_ACCOMPANY), *self.choice.unexplained, *repeating])

    def says_it_again(self, place: int) -> bool:
        """Whether a clause that nothing serves is only another way of asking for what is served."""
        run = self.situation.run
        served = {each.label for each in self.of("request")} | ({run.task.flow} if run and self.of("answer") else set())
        likely = [each for each in self.proposed if each.clauses == (place,) and each.kind in ("request", "restated")]
        return bool(served.intersection(each.label for each in likely[:2]))

    def trouble(self, program: Program, places: Sequence[int]) -> dict[str, str]:
        """What went wrong, if the customer has said so unasked and the flow will ask why."""
        situation = self.situation
        open_ended = [name for name, step in program.collects.items() if step.choices is None]
        free = [name for name in open_ended if values.is_free_text(program.slots[name])]
        takers = [name for name in free if values.holds("slot_reason", name, program.slots[name])]
        if len(takers) != 1:
            return {}
        told = [place for place in places if situation.does(place, "trouble") > _TROUBLE_FROM]
        told = [place for place in told if not grammar.finds("request", situation.clauses[place].text)]
        holds_the_request = len(told) == len(situation.clauses) and grammar.names_any_deed(situation.utterance.text)
        return {takers[0]: self.longest_run(told)} if told and not holds_the_request else {}

    def longest_run(self, places: Sequence[int]) -> str:
        """A value is one stretch of the customer's words, less the "because" before it."""
        runs = [[place for _, place in run] for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0])]
        stretch = max(map(self.situation.stretch, runs), key=lambda each: len(each.text))
        because = grammar.opens_with("because", stretch.text) if len(places) < len(self.situation.clauses) else None
        if because is None or because.end() == len(stretch.text):
            return stretch.words
        return self.situation.utterance.normal.as_typed(stretch.start + because.end(), stretch.end)
