"""Plans for the flows and intents that a message asks for, each with the values in and around its clause."""

from collections.abc import Iterator, Sequence

from xiaoer.dialogue.abilities import UNDECLARED
from xiaoer.dialogue.plans import StartFlow, TurnPlan
from xiaoer.language import grammar
from xiaoer.language.normal import tokens
from xiaoer.language.utterance import Clause
from xiaoer.planning.chosen import Chosen
from xiaoer.planning.readers.files import search_in, search_on_topic
from xiaoer.planning.readers.requests import score_of
from xiaoer.planning.readings import Reading

_LEANS_FROM = 0.15
_LIKE_AN_EXAMPLE = 0.7  # a score that no topic reaches by itself


def wishes_in(chosen: Chosen) -> list[Reading]:
    """The same thing asked for twice is one wish, unless it is for two objects or needs two passages."""
    wishes: list[Reading] = []
    for reading in (part for each in chosen.of("request") for part in _questions_in(chosen, each)):
        earlier = [each for each in wishes if each.label == reading.label]
        if not earlier or _is_quoted(chosen, reading) or _is_for_another_thing(chosen, reading, earlier[-1]):
            wishes.append(reading)
    return [*wishes, *filter(None, [same_task_as_well(chosen)])]


def same_task_as_well(chosen: Chosen) -> Reading | None:
    """ "Refund A1002 as well" waits behind the refund of A1001, where "refund A1002" would replace it."""
    run, utterance = chosen.situation.run, chosen.situation.utterance
    if run is None or not (grammar.finds("as_well", utterance.text) and _has_an_id(utterance.whole)):
        return None
    has_its_object = any(slot.object and name in run.task.slots for name, slot in run.program.slots.items())
    restated = [each for each in chosen.proposed if each.kind == "restated" and each.is_sure_enough]
    return max(restated, key=lambda each: each.score) if restated and has_its_object and not chosen.of("text") else None


def plans_for(chosen: Chosen, wish: Reading, wishes: Sequence[Reading]) -> Iterator[TurnPlan]:
    situation = chosen.situation
    nearby = (place for place in _spare(chosen, wishes) if min(wishes, key=lambda w: _distance(w, place)) is wish)
    places = sorted({*wish.clauses, *nearby})
    has_its_own_id = _has_an_id(situation.stretch(wish.clauses))

    def is_about_it(place: int) -> bool:
        """An id in a remark beside the request is not its object, if the request has one of its own."""
        clause = situation.clauses[place]
        is_another = has_its_own_id and _has_an_id(clause) and not grammar.is_made_of("frame", clause.rest)
        return place in wish.clauses or not is_another

    is_flow = situation.abilities.has("flow", wish.label)
    told = chosen.trouble(situation.requests.tasks.programs.current(wish.label), places) if is_flow else {}
    clauses = [situation.clauses[place] for place in places if is_about_it(place)]
    for plan in situation.requests.plans(situation.context, wish.label, situation.utterance, clauses, told):
        plan.confidence, plan.planner = wish.confidence, "classifier" if wish.confidence < 1 else "rule"
        plan.words = situation.stretch(places).words if len(places) < len(situation.clauses) else None
        plan.topic = wish.topic or plan.topic
        if wish.label.startswith(UNDECLARED):
            plan.retrieval = search_on_topic(situation, wish.label, situation.stretch(places).gist)
        elif wish.label in situation.documents and _is_only_on_its_topic(chosen, wish):
            plan.retrieval = search_in(situation, wish.label, situation.stretch(places).gist)
        for command in plan.commands:
            if isinstance(command, StartFlow):
                command.later = wish.kind == "restated"
        yield plan


def _is_only_on_its_topic(chosen: Chosen, wish: Reading) -> bool:
    """It is like none of the intent's examples, so the intent's files may not answer it."""
    situation = chosen.situation
    leans = situation.subjects_of(situation.stretch(wish.clauses)).leaning > _LEANS_FROM  # which raised its confidence
    return bool(wish.topic) and (leans or score_of(situation, wish.confidence) < _LIKE_AN_EXAMPLE)


def _spare(chosen: Chosen, wishes: Sequence[Reading]) -> list[int]:
    """With no task open, "I was going to cancel the lamp" names the thing that the next clause is about."""
    taken = {place for wish in wishes for place in wish.clauses}
    merged = [place for place in chosen.places_of("request") if place not in taken]
    return [*chosen.remarks(), *merged, *([] if chosen.situation.run else chosen.places_of("refusal"))]


def _questions_in(chosen: Chosen, wish: Reading) -> list[Reading]:
    alone = [each for each in chosen.proposed if each.label == wish.label and len(each.clauses) == 1]
    parts = [each for each in alone if each.clauses[0] in wish.clauses and _is_quoted(chosen, each)]
    return parts if len(parts) > 1 else [wish]


def _is_quoted(chosen: Chosen, wish: Reading) -> bool:
    situation = chosen.situation
    is_a_question = wish.kind == "request" and situation.stretch(wish.clauses).is_question
    return is_a_question and wish.is_sure_enough and wish.stands_alone and wish.label in situation.documents


def _is_for_another_thing(chosen: Chosen, wish: Reading, earlier: Reading) -> bool:
    situation = chosen.situation
    clause, before = situation.clauses[wish.clauses[0]], situation.stretch(earlier.clauses)
    is_added = (_has_an_id(clause) or clause.joiner) and not grammar.finds("pronoun", clause.text)
    named_one = before.spans or (len(tokens(before.text)) > 2 and not grammar.finds("pronoun", before.text))
    return bool(situation.abilities.named[wish.label].objects and is_added and named_one)


def _has_an_id(clause: Clause) -> bool:
    return any(span.kind == "id" for span in clause.spans)


def _distance(wish: Reading, place: int) -> float:
    """A remark between two requests belongs to the one before it."""
    return min(abs(place - own - 0.1) for own in wish.clauses)
