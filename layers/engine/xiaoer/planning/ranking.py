"""The classifier's guesses at some clauses, weighed by what it cannot see: ids, the mood, and the task at hand."""

from dataclasses import replace
from typing import TYPE_CHECKING

from xiaoer.dialogue.abilities import UNDECLARED
from xiaoer.language import grammar
from xiaoer.language.goods import as_an_order, with_an_order
from xiaoer.language.normal import normal, tokens
from xiaoer.language.topics import ABOUT_NO_ORDER
from xiaoer.language.utterance import Clause
from xiaoer.planning.situation import Ranking, Situation

if TYPE_CHECKING:
    from xiaoer.nlp.classifier import Guess

_LIKELY = 3  # guesses
_CLEAR_BELOW = 0.7  # the second guess's share of the first's confidence
_ASKED_ABOUT, _ASKED_ABOUT_POLITELY = 0.7, 0.9  # "can I…" may also ask for it
_ANSWERING_BACK = 0.5
_VAGUE_WITHIN = 6  # words or characters
_WRONG_OBJECT, _NAMED, _AT_HAND = 0.3, 1.25, 1.8  # what a confidence is multiplied by


def ranking_of(situation: Situation, stretch: Clause) -> Ranking:
    """Values and goods make a request look unlike its examples, so a doubtful one is read again without them."""
    abilities, act = situation.abilities, situation.classifier().thresholds.act
    ranking = _with_cues(situation, stretch, situation.rank(stretch.masked))
    is_lost = ranking.best.topic in ABOUT_NO_ORDER or (ranking.best.confidence < act and not situation.run)
    if is_lost and "order" in _typed(situation, stretch) and not grammar.is_made_of("frame", stretch.rest):
        spelt_out = _with_cues(situation, stretch, situation.rank(with_an_order(stretch.masked)))
        ranking = ranking if situation.requests.writes(spelt_out.best.label) else spelt_out
    best, rival = ranking.best, ranking.guesses[1:2]
    is_clear = best.confidence >= act and best.similarity >= ranking.stranger
    is_clear = is_clear and (not rival or rival[0].confidence < _CLEAR_BELOW * best.confidence)
    is_owned = bool(grammar.finds("owned", stretch.text) or grammar.finds("whereabouts", stretch.text))
    is_owned |= bool(grammar.finds("goods_come", stretch.text)) and situation.lacks_its_object(best.label)
    if is_clear and not (is_owned and best.label not in abilities.taking("order")):
        return ranking
    words = _without_values(situation, stretch)
    words = (
        as_an_order(words, is_a_question=stretch.is_question and not _is_beside_a_deed(situation, stretch))
        if abilities.taking("order")
        else words
    )
    if words == stretch.masked or not tokens(words):
        return ranking
    plain = _with_cues(situation, stretch, situation.rank(words))
    was_likely = is_owned and not situation.requests.writes(plain.best.label)
    was_likely |= plain.best.label in [guess.label for guess in ranking.guesses[:_LIKELY]]
    is_better = plain.best.confidence >= max(act, best.confidence if is_clear else 0)
    return plain if was_likely and is_better and abilities.has("flow", plain.best.label) else ranking


def _is_beside_a_deed(situation: Situation, stretch: Clause) -> bool:
    """Whoever asks to refund the cup, and where the teapot is, has bought both."""
    return not grammar.names_any_deed(stretch.text) and grammar.names_any_deed(situation.utterance.text)


def _without_values(situation: Situation, stretch: Clause) -> str:
    words = stretch.masked
    for span in stretch.spans:
        if span.kind in ("date", "period", "time", "number"):
            words = words.replace(situation.utterance.text[span.start : span.end], " ", 1)
    return " ".join(words.split())


def _typed(situation: Situation, stretch: Clause) -> set[str]:
    """The types of the objects whose ids it holds."""
    if not any(span.kind in ("id", "digits", "link") for span in stretch.spans):
        return set()
    return {each.type for each in situation.requests.typed_objects(situation.context, situation.utterance, [stretch])}


def _with_cues(situation: Situation, stretch: Clause, ranking: Ranking) -> Ranking:
    """An order's id rules out what is about products, and the word "refund" speaks for the flow of that name."""
    abilities = situation.abilities
    typed, recent = _typed(situation, stretch), situation.context.state.recent
    asks_about_it = stretch.is_question and not grammar.finds("request", stretch.text)
    deeds = set() if asks_about_it else set(grammar.deeds_of(stretch.text))
    # In a refund, "how long does it take?" is about the refund.
    at_hand = set(_deeds_of(situation, situation.run.task.flow)) if situation.run and asks_about_it else set()

    def weight(label: str) -> float:
        ability = abilities.named.get(label)
        if ability is None:
            return 1
        if ability.objects and typed and not typed & ability.objects:
            return _WRONG_OBJECT
        if label.startswith(UNDECLARED) and recent and recent[-1].intent == label:
            return _AT_HAND
        if ability.kind == "flow":
            if ability.objects and asks_about_it and grammar.finds("in_general", stretch.text):
                return _ASKED_ABOUT
            if asks_about_it and situation.requests.writes(label):
                return _ASKED_ABOUT_POLITELY if grammar.finds("modal", stretch.text) else _ASKED_ABOUT
            return _NAMED if deeds and deeds.intersection(_deeds_of(situation, label)) else 1
        is_vague = at_hand and not grammar.names_any_deed(stretch.text) and len(tokens(stretch.text)) <= _VAGUE_WITHIN
        return _AT_HAND if is_vague and at_hand.intersection(_deeds_of(situation, label)) else 1

    weights = [weight(guess.label) * _borne_out(situation, stretch, guess) for guess in ranking.guesses]
    if all(each == 1 for each in weights):
        return ranking
    weighed = [
        replace(guess, confidence=min(guess.confidence * each, 0.99))
        for guess, each in zip(ranking.guesses, weights, strict=True)
    ]
    return Ranking(sorted(weighed, key=lambda guess: -guess.confidence), ranking.stranger)


def _borne_out(situation: Situation, stretch: Clause, guess: "Guess") -> float:
    """Every remark is on some topic: "I'm trying to order" counts only if the whole message is about that too."""
    whole = situation.utterance.whole
    if guess.label.startswith(UNDECLARED) and _answers_back(situation):
        return _ANSWERING_BACK
    if guess.topic is None or stretch is whole or stretch.is_question or situation.run:
        return 1
    is_asked_for = grammar.names_any_deed(stretch.text) or grammar.finds("request", stretch.text) or stretch.spans
    is_added = any(each.start == stretch.start and grammar.finds("as_well", each.joiner) for each in situation.clauses)
    if is_added or (is_asked_for and situation.abilities.has("flow", guess.label)):
        return 1
    overall = next((each.confidence for each in situation.rank(whole.masked).guesses if each.label == guess.label), 0)
    return min(overall / max(guess.confidence, 1e-9), 1)


def _answers_back(situation: Situation) -> bool:
    """ "No, the other one" is about what the bot has just said, and opens no topic."""
    first = situation.clauses[0]
    is_a_retort = grammar.opens_with("retort", first.text) and not situation.utterance.whole.is_question
    return bool(is_a_retort and situation.context.state.recent)


def _deeds_of(situation: Situation, name: str) -> list[str]:
    ability = situation.abilities.named.get(name)
    return grammar.deeds_of(normal(" ".join([name.replace("_", " "), *(ability.titles.values() if ability else ())])))
