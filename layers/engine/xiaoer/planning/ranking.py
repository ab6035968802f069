"""The classifier's guesses at some clauses, in whichever wording of them it reads most surely."""

from dataclasses import replace

from xiaoer.language import grammar
from xiaoer.language.goods import as_an_order, with_an_order
from xiaoer.language.normal import tokens
from xiaoer.language.utterance import Clause
from xiaoer.planning.cues import Cues
from xiaoer.planning.situation import Ranking, Situation

_LIKELY = 3  # guesses
_CLEAR_BELOW = 0.7  # the second guess's share of the first's confidence


def ranking_of(situation: Situation, stretch: Clause) -> Ranking:
    """Values and goods make a request look unlike its examples, so a doubtful one is read again without them."""
    abilities, act = situation.abilities, situation.classifier().thresholds.act
    subjects, cues = situation.subjects_of(stretch), Cues(situation, stretch)
    ranking = cues.weigh(situation.rank(situation.without_goods(stretch), subjects))
    is_lost = (ranking.best.topic and ranking.best.label not in abilities.taking("order")) or (
        ranking.best.confidence < act and not situation.run
    )
    if is_lost and "order" in cues.types and not grammar.is_made_of("frame", stretch.rest):
        spelt_out = cues.weigh(situation.rank(with_an_order(stretch.masked)))
        ranking = ranking if situation.requests.writes(spelt_out.best.label) else spelt_out
    if subjects.chances and situation.names_goods(stretch):
        return _for_its_order(situation, stretch, ranking)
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
    plain = cues.weigh(situation.rank(words, subjects))
    was_likely = is_owned and not situation.requests.writes(plain.best.label)
    was_likely |= plain.best.label in [guess.label for guess in ranking.guesses[:_LIKELY]]
    is_better = plain.best.confidence >= max(act, best.confidence if is_clear else 0)
    return plain if was_likely and is_better and abilities.has("flow", plain.best.label) else ranking


def _for_its_order(situation: Situation, stretch: Clause, ranking: Ranking) -> Ranking:
    """Only a flow can find an order by its goods, so the one that shows an order stands in for an intent about one."""
    abilities, best = situation.abilities, ranking.best
    flows = [name for name in abilities.taking("order") if "order_status" in abilities.named[name].topics]
    if not (flows and best.label in abilities.taking("order") and situation.lacks_its_object(best.label)):
        return ranking
    others = [guess for guess in ranking.guesses[1:] if guess.label != flows[0]]
    return Ranking([replace(best, label=flows[0]), *others], ranking.stranger)


def _is_beside_a_deed(situation: Situation, stretch: Clause) -> bool:
    """Whoever asks to refund the cup, and where the teapot is, has bought both."""
    return not grammar.names_any_deed(stretch.text) and grammar.names_any_deed(situation.utterance.text)


def _without_values(situation: Situation, stretch: Clause) -> str:
    words = stretch.masked
    for span in stretch.spans:
        if span.kind in ("date", "period", "time", "number"):
            words = words.replace(situation.utterance.text[span.start : span.end], " ", 1)
    return " ".join(words.split())
