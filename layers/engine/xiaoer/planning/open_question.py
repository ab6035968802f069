"""Whether a message answers the task's open question, corrects an earlier answer, or is about something else."""

import re

from xiaoer.base.text import HAN, bare
from xiaoer.dialogue import answers, plans
from xiaoer.dialogue.plans import TurnPlan
from xiaoer.flows import choices, values
from xiaoer.flows.filling import value_of
from xiaoer.flows.run import Run
from xiaoer.language import grammar
from xiaoer.planning.extraction import Extraction, extract
from xiaoer.planning.intents import CHITCHAT, Reading, is_own
from xiaoer.planning.rules import doing
from xiaoer.templating.texts import strings_in

_TERM = re.compile(rf"(?=(\b[a-z]{{4,}}|[{HAN}]{{2}}))")
_COMMON_THINGS = {"order", "parcel", "package", "item", "product", "订单", "包裹", "商品"}
_LONGEST_BARE_REQUEST = 30
_SMALL_TALK_FROM = 0.8  # similarity: free text is taken for small talk only if it is nearly an example of it


class OpenQuestion:
    def __init__(self, run: Run, text: str) -> None:
        self._run, self._text, self._asked = run, text, run.task.asking
        self._found: Extraction = extract(run.program, text, run.locale, asked=self._asked, held=run.task.values)
        self._offered = run.choices_for(self._asked) if self._asked else None
        slot = run.program.slots[self._asked] if self._asked else None
        self._names = [run.task.flow.replace("_", " "), *strings_in(run.program.flows[run.task.flow].title)]
        self._takes_anything = bool(slot and values.is_free_text(slot) and self._offered is None)

    def plain_answer(self) -> TurnPlan | None:
        """Needs no classifier: the message is values and nothing else, or names the slot that it changes."""
        if grammar.is_qualified_answer(self._text) and self._run.task.consent and not self._found.given:
            return doing(plans.AskAgain())
        if renamed := self._named_correction():
            return _setting(renamed)
        if self._found.given and grammar.only_corrects(self._found.rest) and self._found_is_distinctive():
            return _setting(self._found.given)
        if self._asked and answers.yes_or_no(self._text) and not self._answer():  # "ok" has not turned away
            return doing(plans.AskAgain())
        if self._asked and self._offered and not grammar.is_question(self._text) and len(bare(self._text)) <= 12:
            return _setting(self._answer()) if self._asked in self._answer() else None
        return None

    def is_called_off(self, reading: Reading) -> bool:
        """Whether "cancel my booking" or "I don't want a refund" means this task, and no flow that cancels."""
        task, thing = self._run.task, grammar.called_off(self._text)
        names = self._names
        clauses = grammar.clauses(self._text)
        starts_another = reading.verdict == "act" and is_own(reading.best.label) and reading.best.label != task.flow
        if clauses and grammar.control(clauses[0]) == "cancel":
            return not (self._found.given or (starts_another and grammar.is_request(" ".join(clauses[1:]))))
        if thing is None:
            refused = grammar.negated(self._text) if len(clauses) == 1 else None
            return bool(refused and _share_a_word(refused, names))
        if any(map(grammar.is_about_cancelling, names)):
            return False
        return _share_a_word(thing, names) if starts_another else True

    def is_left_for(self, reading: Reading, *, is_flow: bool) -> bool:
        """Whether the customer has turned to something else. A statement is an answer, whatever it resembles."""
        label, task = reading.best.label, self._run.task
        if reading.verdict == "negated":
            return task.flow in reading.turned_down and not self._takes_anything
        if reading.verdict == "several":
            return grammar.is_request(self._text)
        if reading.verdict != "act" or label == task.flow:
            return False
        if task.consent and label == f"{CHITCHAT}acknowledge":  # nearly a yes, so it is asked again
            return False
        if not is_own(label):
            return reading.best.similarity >= _SMALL_TALK_FROM or not (self._takes_anything or self._answer())
        turns_away = grammar.is_request if is_flow else grammar.is_question
        return turns_away(self._text) or not (self._takes_anything or self._answer())

    def answer(self) -> TurnPlan | None:
        given = self._answer()
        return _setting(given) if given else None

    def _answer(self) -> dict[str, str]:
        run, asked = self._run, self._asked
        if self._takes_anything and asked and not self._asks_for_another():
            return {asked: self._text}
        given = dict(self._found.given)
        if asked and asked not in given and not self._takes_anything and value_of(run, asked, self._text) is not None:
            given[asked] = self._text
        for name in run.task.marks if not given else ():
            if len(choices.mentioned(self._text, run.choices_for(name) or [])) == 1:
                return {name: self._text}
        return given

    def _asks_for_another(self) -> bool:
        """The request made again, as in "refund order A1002", for another object than the task's."""
        run, given = self._run, self._found.given
        objects = [name for name in given if run.program.slots[name].object]
        differs = any(value_of(run, name, given[name]) != run.task.values.get(name) for name in objects)
        is_short = len(grammar.clauses(self._text)) == 1 and len(bare(self._found.rest)) <= _LONGEST_BARE_REQUEST
        return differs and is_short and _share_a_word(self._found.rest, self._names)

    def _found_is_distinctive(self) -> bool:
        """Asked for free text, a bare number is that text (a flat, a postcode); an order number is a correction."""
        slots = self._run.program.slots
        distinctive = all(slots[name].object for name in self._found.given)
        return distinctive or not self._takes_anything or bool(bare(self._found.rest))

    def _named_correction(self) -> dict[str, str]:
        for name in self._run.task.marks:
            names = [name.replace("_", " "), *strings_in(self._run.program.slots[name].title)]
            if words := grammar.new_value_for(names, self._text):
                return {name: words}
        return {}


def _share_a_word(words: str, names: list[str]) -> bool:
    """An order or a parcel is what many flows are about, so naming one names no flow."""
    telling = set(_TERM.findall(bare(words))) - _COMMON_THINGS
    return any(term.removesuffix("ing") in bare(name) for term in telling for name in names)


def _setting(given: dict[str, str]) -> TurnPlan:
    return doing(plans.SetSlots(values=given))
