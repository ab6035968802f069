"""Words that name no product, and so are about those that have been shown."""

from xiaoer.language import grammar
from xiaoer.products import passages, words
from xiaoer.products.finding import Wish, best, find
from xiaoer.products.reading.situation import DOUBTFUL, LIKELY, POSSIBLE, SURE, UNLIKELY, Situation
from xiaoer.products.requests import Request


def read(at: Situation) -> Request | None:
    wording, terms = at.wording, at.wording.terms
    if _asks_for_other_goods(at):
        return None
    if (told := _told_apart(at)) is not None:
        return at.about([told], (), LIKELY)
    if len(at.shown) > 1 and (at.has("compare", "which") or (at.has("several") and at.focus is None)):
        return at.about(at.shown, terms, SURE if wording.order or wording.asks_a_fact or at.has("compare") else LIKELY)
    if len(at.shown) > 1 and (picked := _described(at)) is not None:
        return at.about([picked], terms if wording.asks_a_fact or len(terms) > 1 else (), SURE)
    if at.focus is not None:
        return at.about([at.focus], terms, _sureness_of_focus(at, at.focus))
    if at.shown and ((at.has("pronoun") and at.is_question) or (wording.asks_a_fact and not terms)):
        return Request("which", LIKELY if wording.asks_a_fact else POSSIBLE, wording, at.shown)
    return Request("which", POSSIBLE, wording) if wording.asks_a_fact and not terms else None


def _asks_for_other_goods(at: Situation) -> bool:
    wording = at.wording
    if at.points_at_focus and not (at.names_goods and at.has("has")):
        return False
    is_own = at.focus is not None and at.is_spoken_of(at.focus, wording.terms)
    is_search = at.has("has", "browse") or wording.order or wording.limits or at.names_a_sold_kind
    if is_own and at.is_question and not is_search:
        return False
    is_bounded = wording.limits and (at.focus is None or at.names_goods or not at.wish.kind)
    if at.has("sells", "browse") or is_bounded or (at.names_goods and (at.asks_for_goods or wording.order)):
        return True
    if at.names_a_sold_kind:
        is_goods = at.wish.kind and words.sort_of(at.wish.kind.word) == "goods"
        is_plain = is_goods or at.has("price", "stock", "refines")
        return at.focus is None or not at.is_question or bool(is_plain and not is_own)
    return bool(at.wish.kind) and at.has("has") and not is_own and not wording.asks_a_fact


def _sureness_of_focus(at: Situation, focus: int) -> float:
    terms = at.wording.terms
    if at.wording.asks_a_fact:
        return SURE if not terms or at.has("pronoun") or at.is_spoken_of(focus, terms) else LIKELY
    if not terms:
        return DOUBTFUL if at.wording.is_open_question else UNLIKELY
    if at.is_spoken_of(focus, terms):
        return SURE if at.is_question else POSSIBLE + 0.1
    return (LIKELY if at.has("pronoun") else POSSIBLE) if at.is_question else DOUBTFUL


def _described(at: Situation) -> int | None:
    """As in "the blue one", "the other one" and 便宜的那个."""
    text, order = at.wording.text, at.wording.order
    values = tuple(term for term in at.wording.terms if words.sort_of(term.word) or term.is_known)
    if grammar.finds("singles_out", text) and (values or order):
        found = find(at.store, Wish(musts=values[:1]), at.store.rows_of(at.shown))
        fitting = best(at.store, found, order, 1 if order else 2)
    else:
        fitting = [number for number in at.shown if number != at.focus] if grammar.finds("other", text) else []
    return fitting[0] if len(fitting) == 1 else None


def _told_apart(at: Situation) -> int | None:
    """As in "which is the smoky one": the only one shown whose own text has the words."""
    wording = at.wording
    asks_for_one = at.has("which") or grammar.finds("singles_out", wording.text)
    if not (asks_for_one and wording.terms) or wording.order or wording.asks_a_fact or at.has("compare"):
        return None
    said = " ".join(
        term.typed.removesuffix("est") for term in wording.terms if not (words.sort_of(term.word) or term.is_refused)
    )
    fitting = [number for number in at.shown if passages.mentions(at.store.product(number), said)]
    return fitting[0] if len(fitting) == 1 < len(at.shown) else None
