"""Words about what the shop sells. The catalogue says how sure that is, and this weighs it against the rest."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from xiaoer.dialogue.abilities import UNDECLARED
from xiaoer.dialogue.plans import CATALOG, SEARCH, TurnPlan
from xiaoer.knowledge.passages import Retrieval
from xiaoer.language import grammar
from xiaoer.language.normal import has_chinese, tokens
from xiaoer.language.terms import is_subject, terms
from xiaoer.language.topics import ABOUT_GOODS
from xiaoer.planning.choosing import clause_by_clause
from xiaoer.planning.readers.files import PLAINLY_ANSWERS
from xiaoer.planning.readings import Reading
from xiaoer.planning.situation import Situation
from xiaoer.products.catalogue import Catalogue
from xiaoer.products.view import OBJECT_TYPE, view_of

if TYPE_CHECKING:
    from xiaoer.products.requests import Request
    from xiaoer.products.wording import Term

_ON_OUR_SCALE = 0.94  # so that what is only possible falls just short of an answer from the files
_POSSIBLE, _PLAIN, _SURE = 0.45, 0.7, 0.9
_LAST_RESORT = 0.25  # with a product in focus, words are likelier to be about that than about nothing
_A_PART, _LOSES_A_QUESTION = 0.95, 0.6
_ABOUT_GOODS = 0.7  # the subject's chance, from which the catalogue answers as well as it can
_NOT_ABOUT_GOODS = 0.02
_ABOVE_THE_FILES = 0.75  # what their own reader gives a passage that plainly answers is just less
_FEW = 12  # variants
_BARE_NAME = 6  # words or characters
_ASKED_AS_WRITTEN = 30  # a passage's score when the shop wrote this very question


def read(situation: Situation, others: Sequence[Reading]) -> Iterator[Reading]:
    catalogue = situation.requests.catalogue()
    if catalogue is None or _is_plainly_not_for(catalogue, situation, others):
        return  # which spares a cold start the catalogue's reader
    view, everything = view_of(situation.context.state), situation.everything
    whole = catalogue.read(situation.utterance.whole.gist, view)
    has_parts = len(everything) > 1 and not situation.utterance.is_long  # a long one's halves are no questions
    parts = [catalogue.read(clause.words, view) for clause in situation.clauses] if has_parts else []
    has_several = sum(map(_stands_alone, parts)) > 1 and whole.act != "compare"
    has_another = any(
        clause.is_question and _is_about_something_else(part, beside=whole)
        for clause, part in zip(situation.clauses, parts, strict=False)
    )
    stretches = [
        (everything, whole, _LOSES_A_QUESTION if has_several or has_another else 1),
        *(
            ((place,), part, _A_PART)
            for place, part in enumerate(parts)
            if _is_a_stretch(situation, place, part, whole)
        ),
    ]
    to_beat = clause_by_clause(others, len(everything))
    for places, request, weight in stretches:
        if places == everything and to_beat > max(request.sureness * _ON_OUR_SCALE, _PLAIN) * weight:
            continue
        score = _beside_its_own(situation, others, places, request, _by_subject(situation, places, request, weight))
        is_the_point = places != everything and whole.wording.has("advice") and not whole.wording.limits
        if score and is_the_point and _is_narrow(request):
            score = _ON_OUR_SCALE  # "a present for my father, he likes black tea"
        if score:
            yield from _reading(situation, places, request, score)


def _reading(situation: Situation, places: tuple[int, ...], request: "Request", score: float) -> Iterator[Reading]:
    """The files may answer in the catalogue's place. Without subjects, their own reader says how surely."""
    found = situation.index().search(situation.stretch(places).gist, language=situation.context.language)
    subjects = situation.subjects_of(situation.stretch(places))
    if not _is_for_the_files(situation, request, found, is_of_goods=subjects["goods"] >= _ABOUT_GOODS):
        if score >= _PLAIN and found.answered and _says_more_than(found, request):
            score = max(score, _ABOVE_THE_FILES)
        yield Reading("question", places, score, CATALOG, TurnPlan(knowledge=CATALOG, planner="search"))
    elif subjects["goods"] >= _ABOUT_GOODS:
        yield Reading("question", places, score, SEARCH, TurnPlan(knowledge=SEARCH, planner="search", retrieval=found))


def _by_subject(situation: Situation, places: tuple[int, ...], request: "Request", weight: float) -> float:
    subjects = situation.subjects_of(situation.stretch(places))
    suit = max(subjects.suit("goods"), 1 - subjects["order"] if _is_no_rule(request) else 0)
    is_any_one = not any(phrase.is_definite for phrase in request.wording.phrases)
    if is_any_one and _is_a_bare_search(request) and not situation.context.state.latest("order"):
        suit = 1  # "a bag for flying" only sounds like a delivery
    score = _score(situation, places, request, weight) * suit
    if request.is_by_need and request.sureness >= _POSSIBLE and not situation.run and subjects["order"] < _POSSIBLE:
        return max(score, request.sureness * weight)
    may_be_the_answer = situation.free_text and not situation.stretch(places).is_question  # "the white one"
    if subjects["goods"] >= _ABOUT_GOODS and _has_an_answer(request) and not may_be_the_answer:
        return max(score, _PLAIN * weight)
    is_a_guess = request.act == "not_sold" and request.sureness < _PLAIN  # "do you have a wish list?"
    return 0 if is_a_guess and subjects.chances and subjects["goods"] < _POSSIBLE else score


def _is_plainly_not_for(catalogue: Catalogue, situation: Situation, others: Sequence[Reading]) -> bool:
    if len(situation.clauses) == 1 and _is_about_an_order(situation, others, (0,)):
        return True
    view, subjects = view_of(situation.context.state), [situation.subjects_of(each) for each in situation.clauses]
    has_goods = view.shown or view.focus or any(map(situation.names_goods, situation.clauses))
    has_goods = has_goods or catalogue.is_asked_what_it_sells(situation.utterance.whole.masked)
    return not has_goods and all(each.chances and each["goods"] < _NOT_ABOUT_GOODS for each in subjects)


def _is_a_stretch(situation: Situation, place: int, part: "Request", whole: "Request") -> bool:
    """Without the clause before it, "I can't eat nuts, which granola is there?" would find the one with nuts."""
    drops_a_refusal = _refuses(whole) and not _refuses(part)
    drops_a_need = whole.found and whole.found.is_by_need and not (part.found and part.found.is_by_need)
    is_the_same_search = part.wish.kind and whole.wish.kind and part.wish.kind.word == whole.wish.kind.word
    says_less = is_the_same_search and whole.sureness >= _PLAIN and (drops_a_refusal or drops_a_need)
    return not says_less and _is_asked(situation, place, part)


def _refuses(request: "Request") -> bool:
    return request.act == "find" and any(term.is_refused for term in request.wish.musts)


def _is_asked(situation: Situation, place: int, part: "Request") -> bool:
    """Goods that are only spoken of, beside words on another subject, are not being looked for."""
    is_asked = (
        (situation.clauses[place].is_question and (part.terms or part.act != "about"))
        or part.wording.has("sells", "has")
        or part.wording.asks_a_fact
    )
    subjects = situation.subjects_of(situation.utterance.whole)
    return part.sureness >= _PLAIN and (bool(is_asked) or not subjects.chances or subjects["goods"] >= _ABOUT_GOODS)


def _has_an_answer(request: "Request") -> bool:
    if request.wants_only_advice:
        return True
    if request.act == "find" and not (request.wording.has("after_sale") and request.wording.has("advice", "need")):
        is_a_search = request.wording.has("sells", "has", "wants", "which", "refines")
        is_a_search = is_a_search or not grammar.finds("question", request.wording.text)
        return bool(
            is_a_search and request.found and len(request.found.rows) and (request.wish.kind or request.wish.musts)
        )
    return request.act in ("about", "compare") and bool(
        request.terms or request.wording.asks_a_fact or request.wording.has("pronoun")
    )


def _is_no_rule(request: "Request") -> bool:
    """No rule of the shop's says what it sells, or has a product's price or stock. An order has a price too."""
    has_figures = request.sureness >= _SURE and (request.wording.limits or request.wording.has("price", "stock"))
    is_of_its_own = request.is_in_its_row or _is_a_bare_search(request)
    return bool(has_figures or is_of_its_own or (request.sureness >= _PLAIN and request.wording.has("sells")))


def _is_a_bare_search(request: "Request") -> bool:
    """One word alone may as well be a heading of the FAQ's."""
    is_found = request.found and len(request.found.rows) and request.wish.kind and len(request.wording.terms) > 1
    return bool(is_found and request.sureness >= _PLAIN and request.wording.is_bare)


def _asks_in_words(request: "Request") -> bool:
    """For something about a product that no column holds, and that does not name it."""
    wording = request.wording
    is_of_its_row = wording.asks_a_fact or wording.titles or wording.has("has", "comes_in")
    return request.act == "about" and bool(request.terms) and not is_of_its_row


def _is_narrow(request: "Request") -> bool:
    """ "A black tea for my father" is a search, where "a tea for my father" asks for advice."""
    return bool(request.found and request.wish.kind and 0 < len(request.found.rows) <= _FEW)


def _stands_alone(request: "Request") -> bool:
    wording = request.wording
    names_its_own = wording.titles or (wording.phrases and not wording.has("pronoun") and request.act != "which")
    return bool(request.sureness >= _PLAIN and names_its_own and (wording.asks_a_fact or wording.has("sells", "has")))


def _is_about_something_else(request: "Request", beside: "Request") -> bool:
    """Beside a question about one product, an unknown word is likely to be about that too."""
    wording = request.wording
    has_other_words = (
        beside.act != "about" and not _refuses(beside) and any(not term.is_known for term in wording.terms)
    )
    is_other = (has_other_words and not wording.has("advice", "need")) or wording.has("service", "after_sale")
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
    is_open_ended = (wording.has("advice") or request.is_by_need) and not (
        wording.limits or wording.order or wording.titles or _is_narrow(request)
    )
    if is_open_ended and any(abilities.has("flow", each.label) for each in sure):
        return 0
    unserved = [each.score for each in sure if each.label.startswith(UNDECLARED) and each.topic in ABOUT_GOODS]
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


def _is_for_the_files(situation: Situation, request: "Request", found: Retrieval, *, is_of_goods: bool) -> bool:
    """The FAQ may know of gift cards, which are in no product table."""
    if request.is_in_its_row or (found.answered and _says_more_than(found, request)):
        return False
    if request.wants_only_advice or (_is_a_bare_search(request) and not request.wish.hints):
        return found.answered and found.passages[0].score >= _ASKED_AS_WRITTEN
    if found.answered and _is_of_other_goods(found, request):
        return False
    is_weak = request.act == "not_sold" or (request.act == "find" and request.sureness < _SURE and not is_of_goods)
    is_foreign = has_chinese(found.answer) != situation.context.language.startswith("zh")
    if is_foreign and (request.act != "not_sold" or (is_of_goods and found.odds < PLAINLY_ANSWERS)):
        return False
    is_plainly_answered = (request.sureness < _SURE or _asks_in_words(request)) and found.odds >= PLAINLY_ANSWERS
    return found.answered and (is_weak or is_plainly_answered or found.passages[0].score >= _ASKED_AS_WRITTEN)


def _says_more_than(found: Retrieval, request: "Request") -> bool:
    """Products meet a wish of which the passage has no word. It only names the same kind of thing."""
    if request.sureness < _PLAIN or found.passages[0].score >= _ASKED_AS_WRITTEN:
        return False
    if request.act == "about":
        return request.sureness >= _SURE and request.wording.has("need") and _lacks_all(found, request.terms)
    if not (request.found and len(request.found.rows)):
        return False
    wished = [*request.wish.musts, *(request.wish.needs if request.found.is_by_need else ())]
    return bool(request.wish.limits and request.is_by_need) or _lacks_all(found, wished)


def _is_of_other_goods(found: Retrieval, request: "Request") -> bool:
    """The yes to "Do you sell gift cards?" is no answer to "do you sell sofas?"."""
    kind = request.wish.kind
    if request.act != "not_sold" or request.sureness < _PLAIN or kind is None:
        return False
    is_a_thing = request.sureness >= _SURE or any(p.is_asked_for for p in request.wording.phrases if kind in p.terms)
    is_comparable = any(has_chinese(word) == has_chinese(found.answer) for word in kind.alike)
    return is_a_thing and is_comparable and not _speaks_of(found, kind)


def _lacks_all(found: Retrieval, wished: Sequence["Term"]) -> bool:
    return bool(wished) and not any(_speaks_of(found, term) for term in wished)


def _speaks_of(found: Retrieval, term: "Term") -> bool:
    asked = terms(" ".join([term.typed, *term.alike]))
    return any(map(is_subject, set(asked).intersection(terms(f"{found.passages[0].title} {found.passages[0].text}"))))
