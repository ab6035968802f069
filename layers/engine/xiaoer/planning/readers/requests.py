"""Requests for the bot's flows and intents, and small talk. The classifier says what; the mood says whether."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from xiaoer.dialogue.plans import Doubt, TurnPlan
from xiaoer.language import grammar
from xiaoer.language.normal import tokens
from xiaoer.language.utterance import Clause
from xiaoer.planning.choosing import clause_by_clause
from xiaoer.planning.labels import CHITCHAT, HUMAN, is_own
from xiaoer.planning.ranking import ranking_of
from xiaoer.planning.readings import Reading
from xiaoer.planning.situation import Situation

if TYPE_CHECKING:
    from xiaoer.nlp.classifier import Guess

_PROPOSED = 3
_RESTATES_FROM = 0.6  # similarity
_BEST, _LOSES_A_REQUEST = 0.95, 0.7  # a score, and what one is multiplied by
_IGNORES_AN_ORDER = 0.8  # and again, if that request was made in so many words
_ONLY_OF_THE_RULES = 0.85  # the subject's chance
_REPEATING = 0.8  # what a score is multiplied by
_TIED_WITHIN, _WRITE_TIED_WITHIN = 0.012, 0.05
_SMALL_TALK_FROM = 0.8  # similarity: in a task, words are small talk only if they are nearly an example of it
_AS_SURE_AS_A_WISH = 0.9  # similarity


def read(situation: Situation) -> Iterator[Reading]:
    refusals = [each for place in situation.everything if (each := _refusal(situation, place))]
    yield from refusals
    refused = {each.label for each in refusals}
    kept = [place for place in situation.everything if not any(place in each.clauses for each in refusals)]
    alone = [
        reading
        for place in kept
        if grammar.core(situation.clauses[place].masked) or len(kept) == 1
        for reading in _wishes(situation, (place,), refused)
    ]
    yield from alone
    if len(kept) > 1 and not situation.is_a_list:
        asked_for = {
            each.label
            for each in alone
            if each.kind == "request"
            and each.is_sure_enough
            and each.stands_alone
            and (
                each.score > 0.55 or _asks_about_its_own_id(situation, each.clauses) or _is_an_order_to(situation, each)
            )
        }
        asked_for |= {
            each.label
            for each in alone
            if each.kind == "request" and each.is_sure_enough and _is_added(situation, each)
        }
        is_beaten = len(asked_for) > 1 and clause_by_clause(alone, len(situation.clauses)) >= _BEST * _LOSES_A_REQUEST
        if not (is_beaten or _are_for_two_things(situation, alone)):
            ordered = {each.label for each in alone if each.label in asked_for and _is_an_order_to(situation, each)}
            for reading in _wishes(situation, tuple(kept), refused, asked_for):
                ignores_it = ordered and reading.label not in ordered and not situation.requests.writes(reading.label)
                yield replace(reading, score=reading.score * _IGNORES_AN_ORDER) if ignores_it else reading


def _are_for_two_things(situation: Situation, alone: Sequence[Reading]) -> bool:
    """Read as one, "where is the lamp, and has the rug shipped?" would be served for only one of them."""
    places = {each.clauses[0] for each in alone if each.kind == "request" and each.is_sure_enough and each.stands_alone}
    clauses = [situation.clauses[place] for place in sorted(places)]
    named = [each for each in clauses if situation.names_goods(each)]
    return len(named) > 1 and bool(named[-1].joiner)


def _is_an_order_to(situation: Situation, reading: Reading) -> bool:
    """ "Can you…" and "please…" say what is wanted, whatever the rest of the message is like."""
    is_a_flow = situation.abilities.has("flow", reading.label)
    return is_a_flow and bool(grammar.finds("request", situation.stretch(reading.clauses).text))


def _is_added(situation: Situation, reading: Reading) -> bool:
    """On either side of "and also", a request is meant as one of its own."""
    place = reading.clauses[0]
    return reading.stands_alone and any(
        grammar.finds("as_well", each.joiner) for each in situation.clauses[place : place + 2]
    )


def score_of(situation: Situation, confidence: float) -> float:
    """A half at the bot's threshold, and under 1 however confident."""
    return min(confidence / (confidence + situation.classifier().thresholds.act + 1e-9), _BEST)


def _wishes(
    situation: Situation, places: tuple[int, ...], refused: set[str], asked_for: set[str] | None = None
) -> Iterator[Reading]:
    """`asked_for` is what the clauses ask for one by one, which their reading as a whole should not lose."""
    stretch = situation.stretch(places)
    is_unbroken = places[-1] - places[0] == len(places) - 1
    ranking = (
        ranking_of(situation, stretch)
        if is_unbroken
        else situation.rank(", ".join(situation.clauses[p].masked for p in places))
    )
    only_speaks = _only_speaks_of_it(situation, places)
    guesses = [guess for guess in ranking.guesses if guess.label not in refused]
    for order, guess in enumerate(guesses[: _PROPOSED + 1]):
        leads = (
            order == 0
            or (order == 1 and _would_only_repeat(situation, guesses[0]))
            or (only_speaks and all(situation.requests.writes(each.label) for each in guesses[:order]))
        )
        is_sure = (
            leads and guess.confidence >= situation.classifier().thresholds.act and guess.similarity >= ranking.stranger
        )
        if not is_own(guess.label):
            yield from _small_talk(situation, places, guess) if is_sure else ()
            continue
        if ranking.stranger > guess.similarity and guess.confidence < situation.classifier().thresholds.act:
            continue
        writes = situation.requests.writes(guess.label)
        if is_sure and writes and _is_about_another_business(situation, stretch):
            doubt = Doubt(reason="not_ours", candidates={guess.label: stretch.words})
            yield Reading("question", places, score_of(situation, guess.confidence), guess.label, TurnPlan(doubt=doubt))
            continue
        loses_a_request = bool(asked_for and asked_for - {guess.label})
        yield _request(
            situation,
            places,
            guess,
            is_sure=is_sure and not (writes and only_speaks),
            weight=_LOSES_A_REQUEST if loses_a_request else 1,
        )


def _request(situation: Situation, places: tuple[int, ...], guess: "Guess", *, is_sure: bool, weight: float) -> Reading:
    run, is_everything = situation.run, len(places) == len(situation.clauses)
    asks = 1.0 if is_everything and run is None else max(situation.asks(place) for place in places)
    if situation.free_text:  # a statement is the answer, whatever it resembles
        is_flow = situation.abilities.has("flow", guess.label)
        weight *= min(0.15 + (asks if is_flow else max(situation.does(place, "question") for place in places)), 1)
        if (
            run
            and guess.label == run.task.flow
            and guess.similarity < _RESTATES_FROM
            and not grammar.names_any_deed(situation.stretch(places).text)
        ):
            weight *= _REPEATING  # an answer is bound to be like its own task
    else:
        weight *= 1 - (0.5 if situation.requests.writes(guess.label) else 0.3) * (1 - asks)
    if not is_everything and _asks_about_its_own_id(situation, places):
        weight = 1.15
    if _would_only_repeat(situation, guess):
        weight *= _REPEATING
    if run and len(places) > 1 and situation.asked:  # whatever else it holds may answer the open question
        weight *= 0.9
    return Reading(
        "restated" if run and guess.label == run.task.flow else "request",
        places,
        min(score_of(situation, guess.confidence) * weight, _BEST),
        guess.label,
        confidence=guess.confidence,
        topic=guess.topic,
        is_sure_enough=is_sure,
        margin=_WRITE_TIED_WITHIN if situation.requests.writes(guess.label) else _TIED_WITHIN,
        stands_alone=is_everything or not is_sure or _stands_alone(situation, places, guess),
    )


def _would_only_repeat(situation: Situation, guess: "Guess") -> bool:
    """A question after an answer about an order wants something new, if anything else can give it."""
    recent, whole = situation.context.state.recent, situation.utterance.whole
    was_served = recent and recent[-1].intent == guess.label and situation.abilities.has("flow", guess.label)
    names_a_thing = whole.spans or situation.names_goods(whole)
    return bool(was_served and guess.topic and not (situation.run or names_a_thing))


def _stands_alone(situation: Situation, places: tuple[int, ...], guess: "Guess") -> bool:
    """Whether it is a request of its own, and not the reason for the one beside it, or more of the same."""
    first, stretch = situation.clauses[places[0]], situation.stretch(places)
    is_put_forward = grammar.finds("request", stretch.text) or grammar.finds("as_well", first.joiner)
    is_asked_for = grammar.names_any_deed(stretch.text) or (situation.abilities.has_topics and is_put_forward)
    if situation.requests.writes(guess.label) and not is_asked_for:
        return False  # "I'm moving house" beside a cancellation asks for no new address
    if situation.requests.writes(guess.label) and _only_explains_a_question(situation, stretch):
        return False
    if situation.lacks_its_object(guess.label) and not stretch.spans:
        return False  # "and how much is it" goes on about what came before it
    following = situation.clauses[places[-1] + 1 :][:1]
    is_followed_by_more = any(grammar.finds("as_well", each.joiner) for each in following)
    is_listed = is_followed_by_more and bool(stretch.spans or stretch.is_question)
    if _asks_about_its_own_id(situation, places) or (is_listed and not situation.requests.writes(guess.label)):
        return True
    is_added = (
        bool(first.joiner) and not grammar.finds("hedge", first.joiner) and not grammar.finds("because", first.joiner)
    )
    runs_on = places[0] > 0 and not is_added and situation.clauses[places[0] - 1].closer in ("", ",")
    if len(tokens(stretch.text)) < 2 or (
        runs_on and len(tokens(stretch.text)) <= 4 and score_of(situation, guess.confidence) < 0.7
    ):
        return False
    is_told = situation.free_text or situation.does(places[0], "trouble", "statement") >= 0.6
    return max(map(situation.asks, places)) > 0.5 or (is_added and not is_told)


def _only_explains_a_question(situation: Situation, stretch: Clause) -> bool:
    """As in "what is your policy? I buy a lot, and return some"."""
    is_plain_request = grammar.finds("request", stretch.text) and not stretch.joiner
    is_of_a_thing = stretch.spans or situation.names_goods(stretch)
    is_of_the_rules = situation.subjects_of(situation.utterance.whole)["shop"] > _ONLY_OF_THE_RULES
    return is_of_the_rules and not (is_plain_request or is_of_a_thing)


def _asks_about_its_own_id(situation: Situation, places: tuple[int, ...]) -> bool:
    """Beside another clause that has one too."""
    with_ids = {place for place, each in enumerate(situation.clauses) if any(s.kind == "id" for s in each.spans)}
    if situation.free_text or not (with_ids & set(places) and with_ids - set(places)):
        return False
    stretch = situation.stretch(places)
    asks = grammar.names_any_deed(stretch.text) or grammar.finds("request", stretch.text) or stretch.is_question
    return bool(asks or grammar.finds("whereabouts", stretch.text)) and situation.does(places[0], "trouble") < 0.3


def _small_talk(situation: Situation, places: tuple[int, ...], guess: "Guess") -> Iterator[Reading]:
    score = score_of(situation, guess.confidence)
    if guess.label == HUMAN:
        weight = max(situation.asks(place) for place in places) if situation.free_text else 1
        subjects = situation.subjects_of(situation.stretch(places))
        weight *= min(0.5 + 2 * subjects["person"], 1) if subjects.chances else 1
        yield Reading("control", places, score * weight, "human", TurnPlan(handoff=True), confidence=guess.confidence)
        return
    kind, run = guess.label.removeprefix(CHITCHAT), situation.run
    is_nearly_a_yes = kind in ("acknowledge", "praise") and run and run.task.consent
    if not is_nearly_a_yes and (guess.similarity >= _SMALL_TALK_FROM or not situation.free_text):
        yield Reading("small_talk", places, score, kind, TurnPlan(chitchat=kind), confidence=guess.confidence)
    if len(places) == 1 and not situation.free_text:
        yield Reading("filler", places, score)


def _refusal(situation: Situation, place: int) -> Reading | None:
    """ "Don't cancel it", and "I was going to ask for a refund"."""
    clause = situation.clauses[place]
    negated = None if grammar.finds("open_question", clause.text) else grammar.finds("negated", clause.masked)
    words = negated or grammar.finds("past_wish", clause.masked)
    rest = clause.masked[words.end() :].strip() if words else ""
    if not rest:
        return None
    inner, outer = situation.rank(rest).best, situation.rank(situation.stretch([place]).masked).best
    # "I don't want it any more" can itself be an example of a flow; then the negation is part of the wish.
    is_wish = outer.similarity > inner.similarity and outer.label != inner.label and not grammar.names_any_deed(rest)
    is_wish |= bool(grammar.opens_with("unwanted_goods", rest)) and not grammar.names_any_deed(rest)
    is_wish |= outer.similarity > max(inner.similarity, _AS_SURE_AS_A_WISH)
    if (
        (negated and is_wish)
        or not situation.abilities.has("flow", inner.label)
        or inner.confidence < situation.classifier().thresholds.ask
    ):
        return None
    if situation.free_text and not grammar.names_any_deed(rest):
        return None
    return Reading("refusal", (place,), 0.85, inner.label, confidence=inner.confidence)


def _only_speaks_of_it(situation: Situation, places: Sequence[int]) -> bool:
    """ "What if I cancelled?" and "I cancelled it" speak of a thing, where "cancel it if you can" asks for it."""
    if grammar.finds("already_done", situation.stretch(places).text):
        return True
    text = situation.stretch(range(places[0], len(situation.clauses))).text
    supposing = grammar.finds("supposed", text)
    is_here = supposing and supposing.start() < len(situation.stretch(places).text)
    return bool(is_here) and any(clause.is_question for clause in situation.clauses[places[0] :])


def _is_about_another_business(situation: Situation, stretch: Clause) -> bool:
    """A flight or a gym is no shop's to cancel, unless the bot's own examples speak of it."""
    service = grammar.finds("foreign_service", stretch.text)
    is_ours = any(span.kind == "id" for span in stretch.spans) or grammar.finds("own_order", stretch.text)
    return bool(service and not is_ours and not situation.classifier().has_seen(service[0].rstrip("s")))
