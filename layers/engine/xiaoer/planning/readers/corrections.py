"""Changes to earlier answers that no span shows: another choice, another text, or only that one was wrong."""

import re
from collections.abc import Iterator

from xiaoer.dialogue import plans
from xiaoer.flows import values
from xiaoer.flows.filling import picks_of
from xiaoer.flows.run import Run
from xiaoer.language import grammar
from xiaoer.language.spans import TAKEN
from xiaoer.planning.buttons import doing
from xiaoer.planning.readings import CERTAIN, Reading
from xiaoer.planning.situation import Situation

_NUMBERED = re.compile(r"\b(?:flat|apt|apartment|unit|suite|room|floor) \d+[a-z]?\b", re.IGNORECASE)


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
    """As in "it's 16, not 14", or "it's 16 Elm Road", of an address that goes on to a town."""
    utterance, held = situation.utterance, run.task.slots[name]
    if not isinstance(held, str) or values.read_as(name, run.program.slots[name]).type != "address":
        return
    if change := _numbered_part(utterance.normal.typed, held):
        plan = doing(plans.SetSlots(values={name: change[1]}, replacing={name: change[0]}))
        yield Reading("answer", situation.everything, CERTAIN, name, plan)
        return
    kept = [span for span in utterance.spans if span.kind in ("number", "address") and not utterance.is_refused(span)]
    refused = [span for span in utterance.spans if span.kind == "number" and utterance.is_refused(span)]
    if len(kept) != 1:
        return
    new = utterance.words_of(kept[0])
    if kept[0].kind == "address":
        pattern = r"\d+".join(map(re.escape, re.split(r"\d+", new)))
    else:
        new, pattern = _figures(new), _figures(utterance.words_of(refused[0])) if len(refused) == 1 else ""
    old = list(re.finditer(rf"(?<!\d){pattern}(?!\d)", held, re.IGNORECASE)) if new and pattern else []
    if len(old) == 1 and old[0][0] != held and held.rfind(old[0][0]) == old[0].start():
        plan = doing(plans.SetSlots(values={name: new}, replacing={name: old[0][0]}))
        yield Reading("answer", situation.everything, CERTAIN, name, plan)


def _numbered_part(typed: str, held: str) -> tuple[str, str] | None:
    """Of "Flat 5, not Flat 3", the one that the address has and the one that it lacks."""
    parts = [found[0] for found in _NUMBERED.finditer(typed)]
    old = [found[0] for found in _NUMBERED.finditer(held) if found[0].lower() in map(str.lower, parts)]
    new = [part for part in parts if part.lower() not in held.lower()]
    is_a_pair = len(old) == len(new) == 1 and held.count(old[0]) == 1 and grammar.finds("leaving_out", typed.lower())
    return (old[0], new[0]) if is_a_pair and old[0][:3].lower() == new[0][:3].lower() else None


def _figures(words: str) -> str:
    return "".join(re.findall(r"^\d+", words))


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
