"""Words that point at products: by a name, a part of one, or a place in the list that was shown."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from xiaoer.language import grammar
from xiaoer.language.picking import position
from xiaoer.products import words
from xiaoer.products.finding import Wish, find, of_kind
from xiaoer.products.indexing import Field
from xiaoer.products.reading.situation import LIKELY, SURE, Situation
from xiaoer.products.requests import Request
from xiaoer.products.store import NO_ROWS, Rows, both, either
from xiaoer.products.wording import Phrase, Term

_STARTS_TRIED = 3


def read(at: Situation) -> Request | None:
    wording = at.wording
    named = [*(at.prefer_seen(title.products) for title in wording.titles), *([number] for number in _by_place(at))]
    terms = list(wording.terms)
    sets_side_by_side = at.has("compare", "which", "than") or _lists_two(at)
    for phrase in wording.phrases:
        if (not named or sets_side_by_side) and (part := _partly_named(at, phrase)):
            named.append([part[0]])
            terms = [term for term in terms if term not in part[1]]
    products = list(dict.fromkeys(number for each in named for number in each))
    if not products or (at.has("sells") and at.names_a_sold_kind and at.wish.kind in terms):  # pegs for the Ridge tent
        return None
    if any(len(each) > 1 for each in named) and not at.has("compare"):
        return Request("which", LIKELY, wording, products)
    if len(products) == 1 and sets_side_by_side and at.points_at_focus:
        products = list(dict.fromkeys([at.focus or 0, *products]))
    is_bare_place = not (wording.titles or terms or wording.facets or wording.cues - {"pronoun"})
    return at.about(products, terms, LIKELY if is_bare_place else SURE)


def _lists_two(at: Situation) -> bool:
    """As in "is the Ridge or the Solo waterproof?". With a pronoun, they are more likely parts of one product."""
    wording = at.wording
    named = [(title.start, title.end) for title in wording.titles]
    named = sorted(named + [(term.start, term.end) for term in wording.terms if term.is_known])
    gaps = (wording.text[end:start] for (_, end), (start, _) in pairwise(named))
    is_listed = any(words.cue("and_the").fullmatch(gap) for gap in gaps)
    return is_listed and at.is_question and not at.has("pronoun") and (at.focus is None or bool(wording.titles))


def _by_place(at: Situation) -> Iterator[int]:
    text = at.wording.text
    if words.cue("first_three").search(text) or at.has("first_two"):
        yield from at.shown[: 2 if at.has("first_two") else 3]
        return
    for part in words.cue("between_picks").split(text) if at.shown else ():
        is_counted = any(grammar.finds(cue, part) for cue in ("position", "last", "middle"))
        place = position(part, len(at.shown)) if is_counted and not re.search(r"(?<!the) last\W*$", part) else None
        if place is not None and 0 <= place < len(at.shown):
            yield at.shown[place]


def _partly_named(at: Situation, phrase: Phrase) -> tuple[int, Sequence[Term]] | None:
    """The one product whose name has the phrase's first words: "the Ridge", or "the blue tent" of those in view."""
    store, wording = at.store, at.wording
    compares = _lists_two(at) or (
        at.has("compare", "which", "than") and len(wording.phrases) + len(wording.titles) + at.points_at_focus > 1
    )
    is_search = wording.limits or (wording.order and not compares)
    is_meant_as_it_is = compares or phrase.is_definite or at.has("stock", "comes_in", "pronoun")
    if is_search or (at.asks_for_goods and not is_meant_as_it_is):
        return None
    rows, used = _name_words(at, phrase)
    kinds = [term for term in used if len(of_kind(store, term.word))]
    is_proper = any(term not in kinds and not words.sort_of(term.word) and len(term.typed) > 1 for term in used)
    is_named_at_length = is_proper and sum(len(term.word) for term in used) > 1
    is_pointed = phrase.is_definite or wording.asks_a_fact or compares or (is_named_at_length and at.is_question)
    if not (kinds or (is_proper and is_pointed)) or (
        at.asks_for_goods and not compares and at.wish.kind not in (*used, None)
    ):
        return None
    is_in_view = bool(len(both(rows, store.rows_of(at.seen))))
    is_beside_it = at.points_at_focus and phrase.is_aside  # "does it work with the Acme pump?"
    is_unmistakable = compares or (is_in_view and phrase.is_definite) or (is_proper and kinds and not is_beside_it)
    if at.focus is not None and not (is_unmistakable or _turns_to(at, used, store.products_of(rows, 1)[0])):
        return None
    if len(seen := both(rows, store.rows_of(at.seen))) and (is_pointed or is_proper):
        described = Wish(musts=phrase.terms[: phrase.terms.index(used[0])])
        fitting = at.prefer_seen(store.products_of(find(store, described, seen).rows))
        if len(fitting) == 1 and (phrase.is_definite or is_proper or not at.asks_for_goods):
            return fitting[0], used
    products = store.products_of(rows, 2)
    is_meant = is_pointed or (at.is_question and not at.asks_for_goods)
    return (products[0], used) if len(products) == 1 and is_meant else None


def _turns_to(at: Situation, used: Sequence[Term], number: int) -> bool:
    """With a product in focus, a noun is usually a part of it: "does it come with the cord", "is the base included"."""
    assert at.focus is not None
    if at.has("pronoun") or at.is_spoken_of(at.focus, used[-1:]):
        return False
    variants = at.store.product(number).variants
    has_it = any(words.facet_of(header) in at.wording.facets for each in variants for header in each.attributes)
    is_plain = len(used) > 1 or len(used[0].word) > 1 or words.sort_of(used[0].word) == "goods"
    return is_plain or has_it or at.has("price", "stock", "overview", "comes_in")


def _name_words(at: Situation, phrase: Phrase) -> tuple[Rows, list[Term]]:
    """The phrase's longest run of words that share a name: "brew" is in one, but not in that of "brew Dragon Well"."""
    runs = (_run_from(at, phrase.terms[start:]) for start in range(min(len(phrase.terms), _STARTS_TRIED)))
    first, *later = runs
    return max([first, *(run for run in later if len(run[1]) > 1)], key=lambda run: len(run[1]))


def _run_from(at: Situation, terms: Sequence[Term]) -> tuple[Rows, list[Term]]:
    """A colour or such may come before it."""
    rows, used = NO_ROWS, list[Term]()
    for term in terms:
        holding = either([at.store.with_meaning(term.word, Field.NAME), of_kind(at.store, term.word)])
        if term.is_refused:  # "the non-stick pan"
            holding = at.store.free_of(term.word) if term is not terms[-1] else NO_ROWS
        if len(narrowed := both(rows, holding) if used else holding):
            rows = narrowed
            used.append(term)
        elif used or words.sort_of(term.word) not in ("colour", "size", "quality"):
            break
    return rows, used
