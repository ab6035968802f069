"""Words about what the shop sells. The catalogue says how sure that is, and this weighs it against the rest."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from xiaoer.dialogue.abilities import UNDECLARED
from xiaoer.dialogue.plans import CATALOG, TurnPlan
from xiaoer.language import grammar
from xiaoer.language.normal import tokens
from xiaoer.planning.readings import Reading
from xiaoer.planning.situation import Situation
from xiaoer.products.view import OBJECT_TYPE, view_of

if TYPE_CHECKING:
    from xiaoer.products.requests import Request

_ON_OUR_SCALE = 0.94  # so that what is only possible falls just short of an answer from the files
_POSSIBLE, _PLAIN, _SURE = 0.45, 0.7, 0.9
_LAST_RESORT = 0.25  # with a product in focus, words are likelier to be about that than about nothing
_A_PART, _LOSES_A_QUESTION = 0.95, 0.6
_OF_GOODS = (".stock", ".product_details", ".recommend", ".size_advice")  # topics
_BARE_NAME = 6  # words or characters
_ASKED_AS_WRITTEN = 30  # a passage's score when the shop wrote this very question


def read(situation: Situation, others: Sequence[Reading]) -> Iterator[Reading]:
    catalogue = situation.requests.catalogue()
    if catalogue is None:
        return
    view, everything = view_of(situation.context.state), situation.everything
    whole = catalogue.read(situation.utterance.whole.words, view)
    parts = [catalogue.read(clause.words, view) for clause in situation.clauses] if len(everything) > 1 else []
    has_several = sum(map(_stands_alone, parts)) > 1 and whole.act != "compare"
    has_another = any(
        clause.is_question and _is_about_something_else(part, beside=whole)
        for clause, part in zip(situation.clauses, parts, strict=False)
    )
    stretches = [
        (everything, whole, _LOSES_A_QUESTION if has_several or has_another else 1),
        *(((place,), part, _A_PART) for place, part in enumerate(parts) if part.sureness >= _PLAIN),
    ]
    for places, request, weight in stretches:
        score = _beside_its_own(situation, others, places, request, _score(situation, places, request, weight))
        if score and not _is_for_the_files(situation, places, request):
            yield Reading("question", places, score, CATALOG, TurnPlan(knowledge=CATALOG, planner="search"))


def _stands_alone(request: "Request") -> bool:
    wording = request.wording
    names_its_own = wording.titles or (wording.phrases and not wording.has("pronoun") and request.act != "which")
    return bool(request.sureness >= _PLAIN and names_its_own and (wording.asks_a_fact or wording.has("sells", "has")))


def _is_about_something_else(request: "Request", beside: "Request") -> bool:
    """Beside a question about one product, an unknown word is likely to be about that too."""
    wording = request.wording
    has_other_words = beside.act != "about" and any(not term.is_known for term in wording.terms)
    is_other = has_other_words or wording.has("service", "after_sale")
    return request.sureness < _PLAIN and is_other and not wording.has("pronoun")


def _score(situation: Situation, places: tuple[int, ...], request: "Request", weight: float) -> float:
    wording = request.wording
    score = request.sureness * _ON_OUR_SCALE * weight if request.sureness >= _POSSIBLE else 0
    if situation.run:  # "the blue mug" is then more likely an answer than a search
        return score if situation.stretch(places).is_question or wording.has("sells", "has", "compare") else 0
    if request.act == "about" and (request.terms or wording.is_open_question) and not wording.has("after_sale"):
        return max(score, _POSSIBLE if "?" in wording.text and not wording.has("service") else _LAST_RESORT)
    return score


def _beside_its_own(
    situation: Situation, others: Sequence[Reading], places: tuple[int, ...], request: "Request", score: float
) -> float:
    """A bot's own flows keep open-ended advice, and its intents the plain questions about the product in focus."""
    abilities, wording = situation.abilities, request.wording
    sure = [each for each in others if each.is_sure_enough and each.clauses == places]
    if _is_about_an_order(situation, others, places):
        return 0
    is_open_ended = wording.has("advice") and not (wording.limits or wording.order or wording.titles)
    if is_open_ended and any(abilities.has("flow", each.label) for each in sure):
        return 0
    unserved = [each.score for each in sure if each.label.startswith(UNDECLARED) and each.label.endswith(_OF_GOODS)]
    if (
        score >= _POSSIBLE and unserved and request.act != "which"
    ):  # the bot would only name the topic, and offer a person
        score = max(score, min(max(unserved) + 0.01, _ON_OUR_SCALE))
    own = [name for name in abilities.taking(OBJECT_TYPE) if abilities.has("intent", name)]
    rivals = [each.score for each in sure if each.label in own]
    if not rivals or (request.sureness < _PLAIN and request.act != "which") or not score:
        return score
    says_more = wording.titles or wording.terms or wording.facets or wording.order
    is_plain = request.act in ("about", "which") and not (says_more or grammar.finds("position", wording.text))
    return 0 if is_plain else max(score, max(rivals) + 0.01)


def _is_about_an_order(situation: Situation, others: Sequence[Reading], places: tuple[int, ...]) -> bool:
    """ "Where is the teapot?" names a product, and asks after a parcel."""
    for_orders, text = situation.abilities.taking("order"), situation.stretch(places).text
    asked = [
        each for each in others if each.is_sure_enough and each.label in for_orders and set(each.clauses) <= set(places)
    ]
    beside = [
        each
        for each in others
        if each.is_sure_enough and each.label in for_orders and not set(each.clauses) & set(places)
    ]
    if (
        beside
        and (asked or not situation.stretch(places).is_question)
        and grammar.names_any_deed(situation.utterance.text)
    ):
        return True
    follows_up = any(each.confidence == 1 for each in asked) and len(tokens(text)) <= _BARE_NAME
    return bool(asked and (follows_up or grammar.finds("whereabouts", text) or grammar.finds("own_order", text)))


def _is_for_the_files(situation: Situation, places: tuple[int, ...], request: "Request") -> bool:
    """The FAQ may know of gift cards, which are in no product table."""
    found = situation.index().search(situation.stretch(places).words, language=situation.context.language)
    is_weak = request.act == "not_sold" or (request.act == "find" and request.sureness < _SURE)
    return found.answered and (is_weak or found.passages[0].score >= _ASKED_AS_WRITTEN)
