"""Words that ask for a kind of thing, or that narrow the search before them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from xiaoer.language import grammar
from xiaoer.products import words
from xiaoer.products.finding import Wish, best, count, find, wish_of
from xiaoer.products.limits import Limit
from xiaoer.products.product import category_parts
from xiaoer.products.reading.situation import DOUBTFUL, LIKELY, MOST_COMPARED, POSSIBLE, SURE, Situation
from xiaoer.products.requests import Act, Request
from xiaoer.products.store import both
from xiaoer.products.wording import Term, Wording


def read(at: Situation) -> Request:
    wording, wish, store = at.wording, at.wish, at.store
    is_wanted = any(not term.is_refused or at.has("sells", "has", "refines") for term in wish.musts)
    if wish.kind is None and not (is_wanted or wish.limits or wish.order):
        return Request("browse", LIKELY if at.has("browse") else DOUBTFUL * at.has("has", "sells"), wording)
    found = find(store, wish)
    is_narrowed = found.is_by_need or any(term.is_refused for term in wish.musts)
    is_asked = at.asks_for_goods or bool(wish.limits or wish.order) or (is_narrowed and at.has("need", "which"))
    is_plain = all(term.is_known or words.sort_of(term.word) or term.word[0][0].isdigit() for term in wording.terms)
    is_plain = is_plain or bool(wish.kind and len(found.rows) and (not wish.hints or wording.is_bare))
    if wish.kind is None:
        return Request("find", LIKELY if is_asked and is_plain else DOUBTFUL, wording, (), wish, found)
    if not len(found.of_the_kind):
        return Request("not_sold", _sureness_of_unsold(at, is_asked), wording, (), wish, found)
    if at.is_question and not is_asked and count(store, found.of_the_kind) == 1:
        others = [term for term in wording.terms if term is not wish.kind]
        return at.about(store.products_of(found.of_the_kind), others, LIKELY)
    if at.has("how_to") and not is_asked:
        return Request("find", DOUBTFUL, wording, (), wish, found)
    if not is_asked and wording.facets and len(found.rows) and not any(words.sort_of(t.word) for t in wish.musts):
        act: Act = "compare" if count(store, found.rows) <= MOST_COMPARED else "which"
        return Request(act, LIKELY, wording, best(store, found, None, MOST_COMPARED))
    signs = (is_asked or at.has("price", "stock")) + at.names_a_sold_kind + (is_plain or at.has("sells", "has"))
    sureness = DOUBTFUL if not (is_asked or is_plain or wording.asks_a_fact) else (POSSIBLE, LIKELY, SURE)[signs - 1]
    return Request("find", sureness, wording, (), wish, found)


def _sureness_of_unsold(at: Situation, is_asked: bool) -> float:
    """ "Do you have a size guide" is worded as "do you have a kayak" is, so an unknown noun proves little."""
    if at.names_goods:
        return SURE if is_asked or at.wording.asks_a_fact else DOUBTFUL
    if at.has("sells", "stock") or at.wish.limits:
        return LIKELY
    return POSSIBLE if at.has("has", "price") or at.wish.order else 0


def read_refinement(at: Situation) -> Request | None:
    """As in "anything cheaper?", "what about red" and "show me more"."""
    wording, later = at.wording, at.wish
    if later.kind and later.kind.start == 0 and not (later.kind.is_known or at.names_goods):  # "ouch, any cheaper?"
        later = replace(later, kind=None)
    changes = bool(later.musts or later.limits or later.order)
    is_pick = at.has("which", "compare", "pronoun") or bool(grammar.finds("singles_out", wording.text))
    turns_to_a_sibling = bool(is_pick and len(at.seen) == 1 and later.musts and not at.has("pronoun"))
    refuses = any(term.is_refused for term in later.musts) and not at.has("pronoun", "which")
    turns_to_a_sibling = turns_to_a_sibling or (refuses and (at.has("refines", "has") or not at.is_question))
    is_pick = is_pick and not turns_to_a_sibling  # of one flask, "and the titanium one?"
    if (
        later.kind
        or not (changes or at.has("more"))
        or at.has("browse")
        or (is_pick and not at.has("refines", "has", "more"))
    ):
        return None
    is_about_one = not (turns_to_a_sibling or later.order or later.limits or (at.has("more") and not at.has("stock")))
    if (at.focus is not None and is_about_one) or (earlier := _earlier_wish(at)) is None:
        return None
    wish = earlier.refined(later)
    if later.order and at.has("than_these"):
        wish = replace(
            wish, limits=(*wish.limits, *_beyond(at, later.order, at.seen if at.focus is None else [at.focus]))
        )
    shown_already = () if changes else at.seen
    return Request("find", SURE if at.seen else LIKELY, wording, shown_already, wish, find(at.store, wish))


def _beyond(at: Situation, order: str, products: Sequence[int]) -> Iterator[Limit]:
    end, measure = order.split("_")
    variants = (variant for number in products for variant in at.store.product(number).variants)
    if amounts := [amount for variant in variants if (amount := variant.measure(measure)) is not None]:
        step = min(amounts) / 10**6
        yield Limit(measure, most=min(amounts) - step) if end == "least" else Limit(measure, least=max(amounts) + step)


def _earlier_wish(at: Situation) -> Wish | None:
    """The last search with what has narrowed it since, if it is what is in view. Or else the category in view."""
    store, since = at.store, list[Wish]()
    for said in reversed(at.said):
        wish = wish_of(Wording(said, store), store)
        if wish.kind is None:
            since.insert(0, wish)
        elif len(pool := find(store, wish).of_the_kind):
            if at.seen and not len(both(pool, store.rows_of(at.seen))):
                break
            for each in since:
                wish = wish.refined(each)
            return wish
    categories = store.product(at.seen[-1]).categories if at.seen else []
    parts = category_parts(categories[0]) if categories else []
    return Wish(Term(words.word_of(parts[-1]), parts[-1], 0, 0, True), parts[-1]) if parts else None
