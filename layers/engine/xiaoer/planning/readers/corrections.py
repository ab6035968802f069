"""Changes to earlier answers that no span shows: another choice, another text, or only that one was wrong."""

import re
from collections.abc import Iterator

from xiaoer.dialogue import plans
from xiaoer.flows import values
from xiaoer.flows.filling import picks_of
from xiaoer.flows.run import Run
from xiaoer.language import grammar
from xiaoer.language.address_parts import corrected_part
from xiaoer.language.spans import TAKEN
from xiaoer.planning.buttons import doing
from xiaoer.planning.readings import CERTAIN, Reading
from xiaoer.planning.situation import Situation


def by_grammar(situation: Situation) -> Iterator[Reading]:
    run = situation.run
    for name in _answered(run) if run else ():
        assert run is not None
        yield from _by_title(situation, run, name)
        yield from _a_part(situation, run, name)


def learnt(situation: Situation) -> Iterator[Reading]:
    run = situation.run
    if run is None:
        return
    told = [place for place, clause in enumerate(situation.clauses) if not grammar.finds("open_question", clause.text)]
    corrects = max((situation.does(place, "correction") for place in told), default=0)
    names = _answered(run)
    only_asks = (
        situation.utterance.whole.is_question
        and not grammar.finds("proposal", situation.utterance.text)
        and corrects < 0.3
    )
    if told and not only_asks and (found := _another_choice(situation, run, names, told)):
        # Asked for a reason, "the kettle leaks" picks no other order.
        score = 0.15 + 0.8 * corrects if situation.free_text else 0.55 + 0.4 * corrects
        yield Reading("answer", found[0], score, found[1], values={found[1]: situation.stretch(found[0]).words})
    for place in told:
        clause, corrects = situation.clauses[place], situation.does(place, "correction")
        is_wrong = grammar.finds("is_wrong", clause.text)
        titled = [name for name in names if _title_in(run, name, clause.text)]
        objects = [name for name in names if run.program.slots[name].object]
        meant = titled or (
            objects
            if grammar.finds("pronoun", clause.text)
            or grammar.finds("other", clause.text)
            or grammar.finds("singles_out", clause.text)
            or run.task.asking
            else []
        )
        if (
            len(meant) == 1
            and (is_wrong or grammar.finds("other", clause.text))
            and (corrects > 0.45 or (titled and not situation.free_text))
        ):
            yield Reading("objection", (place,), 0.5 + 0.3 * corrects, meant[0], doing(plans.Reopen(slot=meant[0])))
        elif corrects > 0.4:
            yield Reading("objection", (place,), 0.25 + 0.4 * corrects)
            yield Reading("context", (place,), 0.3 + 0.6 * corrects)


def _answered(run: Run) -> list[str]:
    return [name for name in run.task.marks if name in run.task.slots]


def _title_in(run: Run, name: str, text: str) -> str | None:
    titles = sorted(values.titles_of(name, run.program.slots[name]), key=len, reverse=True)
    return next((title for title in titles if re.search(rf"(?<![a-z]){re.escape(title)}(?![a-z])", text)), None)


def _by_title(situation: Situation, run: Run, name: str) -> Iterator[Reading]:
    """As in "change the reason to…". A value of a known shape is found without its slot's title."""
    utterance, slot = situation.utterance, run.program.slots[name]
    title = _title_in(run, name, utterance.text)
    if (
        not title
        or not values.is_free_text(slot)
        or values.find(values.read_as(name, slot), utterance, run.locale, asked=False)
    ):
        return
    marked = utterance.text.replace(title, TAKEN, 1)
    if (change := grammar.finds("new_value", marked)) and change.end() < len(marked):
        words = utterance.normal.as_typed(change.end() + len(title) - 1, len(utterance.text)).strip()
        if not utterance.whole.is_question or grammar.finds("proposal", utterance.text):
            yield Reading("answer", situation.everything, CERTAIN, name, values={name: words})


def _a_part(situation: Situation, run: Run, name: str) -> Iterator[Reading]:
    held = run.task.slots[name]
    if not isinstance(held, str) or values.read_as(name, run.program.slots[name]).type != "address":
        return
    is_free = situation.asked in (None, name)  # else a number is more likely the answer to the open question
    if change := corrected_part(situation.utterance, held, may_guess=is_free):
        plan = doing(plans.SetSlots(values={name: change.new}, replacing={name: change.old}))
        yield Reading("answer", situation.everything, CERTAIN, name, plan)


def _another_choice(
    situation: Situation, run: Run, names: list[str], told: list[int]
) -> tuple[tuple[int, ...], str] | None:
    """The latest question comes first: after a size, "the blue one" is a colour and no order."""
    places = tuple(range(told[0], told[-1] + 1))
    if run.task.asking and picks_of(run, run.task.asking, situation.stretch(places).words):
        return None
    for name in reversed(names):
        picks = picks_of(run, name, situation.stretch(places).words) if run.choices_for(name) else []
        held = run.task.slots[name]
        is_a_count = (
            grammar.core(situation.utterance.text).isdecimal() and len(grammar.core(situation.utterance.text)) < 2
        )
        if picks and picks != (held if run.question_for(name).many else [held]) and not is_a_count:
            return places, name
    return None
