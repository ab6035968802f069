"""Finds products by kind, attribute and price. Every condition must hold for one and the same variant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from xiaoer.products import needs, words
from xiaoer.products.indexing import Field
from xiaoer.products.limits import Limit
from xiaoer.products.store import NO_ROWS, Rows, Store, among, both, either, less
from xiaoer.products.wording import Phrase, Term, Wording
from xiaoer.products.words import Word


@dataclass(frozen=True)
class Wish:
    kind: Term | None = None
    label: str = ""  # the customer's words for the thing
    musts: tuple[Term, ...] = ()
    hints: tuple[Term, ...] = ()  # these only change the order
    limits: tuple[Limit, ...] = ()
    order: str | None = None  # one of wording.ORDERS
    needs: tuple[Term, ...] = ()  # what it is for. If some products speak of that, only they are found

    def refined(self, later: "Wish") -> "Wish":
        """A later colour, size or bound replaces the earlier one."""
        sorts = {words.sort_of(term.word) for term in later.musts if not term.is_refused} & {"colour", "size"}
        again = {each for term in later.musts for each in words.alike(term.word)}
        kept = (term for term in self.musts if words.sort_of(term.word) not in sorts and term.word not in again)
        measures = {limit.measure for limit in later.limits}
        return replace(
            self,
            musts=(*kept, *later.musts),
            limits=(*(limit for limit in self.limits if limit.measure not in measures), *later.limits),
            order=later.order or self.order,
        )


@dataclass(frozen=True)
class Found:
    of_the_kind: Rows
    rows: Rows  # those of them that meet every condition
    favoured: list[Rows] = field(default_factory=list)
    is_by_need: bool = False  # some were left out for saying nothing of the need
    unstated: tuple[Term, ...] = ()  # refused things, of which the rows only say nothing


def wish_of(wording: Wording, store: Store) -> Wish:
    """The kind is the last noun of the main phrase: "tent pegs" are pegs."""
    heads = [(phrase, head) for phrase in wording.phrases if (head := _head(phrase, store))]
    main, kind = max(heads, key=lambda pair: _standing(pair[0], pair[1], store)) if heads else (None, None)
    musts, hints, needed = list[Term](), list[Term](), list[Term]()
    for phrase in wording.phrases:
        is_aside = phrase.is_aside and not words.cue("owns").match(wording.text, phrase.terms[-1].end)
        is_a_need = phrase.is_aside or wording.has("need", "advice")
        if phrase is not main and phrase.terms[0].is_refused:
            is_a_thing = kind or any(term.is_known or len(needs.speaking_of(store, term)) for term in phrase.terms)
            musts += _refused(phrase, kind) if is_a_thing else ()  # "not helpful" is no wish
            continue
        for term in phrase.terms:
            if term is not kind:
                is_must = term.is_refused or _is_value(term, store) or (phrase is main and not _is_count(term))
                is_must = is_must or (term.is_known and not is_aside and not _is_count(term))
                is_must = is_must and (
                    phrase is main or not words.cue("advice").fullmatch(term.typed.lower())
                )  # "a gift"
                (musts if is_must else hints).append(term)
                needed += [term] * (not is_must and not _is_count(term) and is_a_need)
    label = main.typed if main else ""
    return Wish(kind, label, tuple(musts), tuple(hints), tuple(wording.limits), wording.order, tuple(needed))


def _refused(phrase: Phrase, kind: Term | None) -> Iterator[Term]:
    """All of "no memory foam", but not the bed of "a bed, and not the donut bed"."""
    own = words.alike(kind.word) if kind else ()
    return (replace(term, is_refused=True) for term in phrase.terms if term.word not in own)


def _head(phrase: Phrase, store: Store) -> Term | None:
    nouns = (
        t for t in reversed(phrase.terms) if len(of_kind(store, t.word)) or not (_is_value(t, store) or _is_count(t))
    )
    head = next((term for term in nouns if not term.is_refused and words.sort_of(term.word) != "colour"), None)
    is_refused_too = head and phrase.terms[0].is_refused and head.is_known and not len(of_kind(store, head.word))
    return None if is_refused_too else head


def _standing(phrase: Phrase, head: Term, store: Store) -> tuple[bool, ...]:
    is_goods = bool(len(of_kind(store, head.word))) or words.sort_of(head.word) == "goods"
    is_a_purpose = bool(words.cue("advice").fullmatch(head.typed.lower()))  # "a gift", which a shop may also sell
    return not phrase.is_aside, is_goods, not is_a_purpose, not phrase.terms[0].is_refused, head.is_known


def _is_value(term: Term, store: Store) -> bool:
    if words.sort_of(term.word) in ("colour", "size", "quality"):
        return True
    is_measure = term.word[0][0].isdigit() and not _is_count(term) and (term.is_known or not term.word[0].isdecimal())
    return is_measure or (not _is_count(term) and bool(len(store.with_phrase(Field.VALUE, term.word))))


def _is_count(term: Term) -> bool:
    """As in "2 tents". A larger number is a size, or a model."""
    return len(term.word) == 1 and term.word[0].isdecimal() and len(term.word[0]) == 1


def of_kind(store: Store, word: Word) -> Rows:
    """The other language's words are a last resort, as they divide things up otherwise: a 保温杯 is no cup."""
    for is_own in (True, False):
        alike = (each for each in words.alike(word) if (words.is_han(each[-1]) == words.is_han(word[-1])) == is_own)
        if len(kinds := either(store.with_phrase(Field.KIND, each) for each in alike)):
            return kinds
    return store.with_phrase(Field.SHELF, word)


def find(store: Store, wish: Wish, within: Rows | None = None) -> Found:
    pool = within if within is not None else _kind_pool(store, wish) if wish.kind else store.everything()
    if within is not None and wish.kind:
        pool = both(pool, _kind_pool(store, wish))
    rows, unstated = pool, list[Term]()
    for term in (term for term in wish.musts if not term.is_refused):
        rows = both(rows, _having(store, term.word, pool))
    for term in (term for term in wish.hints if term.word in words.animals()):
        rows = both(rows, needs.for_animal(store, term.word, pool))
    for term in (term for term in wish.musts if term.is_refused):
        rows, is_stated = _without(store, term, rows)
        unstated += [term] * (not is_stated)
    for limit in wish.limits:
        amounts = store.measures[limit.measure][rows]
        rows = rows[
            (amounts >= float(limit.least or 0)) & (amounts <= float("inf" if limit.most is None else limit.most))
        ]
    # The cheapest tent for hiking need not say so.
    suited = needs.meeting(store, wish.needs, rows) if not (wish.order and wish.kind) else NO_ROWS
    is_by_need = bool(len(suited)) and (len(suited) < len(rows) or not wish.kind)
    wanted = [term for term in (*wish.musts, *wish.hints) if not term.is_refused]
    favoured = [store.with_meaning(term.word, Field.NAME, Field.ATTRIBUTE) for term in wanted]
    favoured += [store.with_meaning(term.word, Field.DESCRIPTION, Field.CATEGORY) for term in wish.hints]
    if wish.kind:
        favoured += [store.with_phrase(Field.KIND, wish.kind.word), store.with_phrase(Field.SHELF, wish.kind.word)]
    return Found(pool, suited if is_by_need else rows, favoured, is_by_need, tuple(unstated))


def _without(store: Store, term: Term, rows: Rows) -> tuple[Rows, bool]:
    """Those that lack the thing, and whether their rows say so."""
    word, sort = term.word, words.sort_of(term.word)
    if sort == "size":
        return less(rows, _having(store, word, rows)), True
    if sort == "colour":
        named = (store.with_word(Field.NAME, each) for each in words.alike(word) if len(each[0]) > 1 or len(each) > 1)
        return less(rows, either([store.with_meaning(word, Field.ATTRIBUTE), *named])), True
    described = store.with_meaning(word, Field.DESCRIPTION)
    if len(claimed := less(both(rows, store.free_of(word)), described)):
        return claimed, True
    having = both(rows, either([described, store.with_meaning(word, Field.NAME, Field.CATEGORY, Field.ATTRIBUTE)]))
    return NO_ROWS if term.needs_a_claim and not len(having) else less(rows, having), False


def _kind_pool(store: Store, wish: Wish) -> Rows:
    """A word that is no product's kind may still be part of a name, as "the Ridge" is. One for goods may not."""
    assert wish.kind is not None
    word = wish.kind.word
    if len(rows := of_kind(store, word)):
        return rows
    if len(rows := either(_in_two_parts(store, each) for each in words.alike(word)[1:])):
        return rows
    if words.sort_of(word) == "goods" or (len(word) == 1 and words.is_han(word[0])):  # laptops are not laptop bags
        return NO_ROWS
    return store.with_meaning(word, Field.NAME, Field.CATEGORY)


def is_only_in_names(store: Store, word: Word) -> bool:
    """A plain noun, which names have but no product is: bread, in a shop that sells a bread bag."""
    is_a_kind = len(of_kind(store, word)) or any(len(_in_two_parts(store, each)) for each in words.alike(word))
    return word in words.meanings() and word not in words.animals() and not is_a_kind


def _in_two_parts(store: Store, word: Word) -> Rows:
    """A 砧板 is a "cutting board", which may be a board that only its description says is for cutting."""
    if len(word) < 2 or words.is_han(word[-1]) or words.sort_of(word):
        return NO_ROWS
    described = either(store.with_word(field, word) for field in (Field.NAME, Field.DESCRIPTION))
    return both(store.with_phrase(Field.KIND, word[-1:]), described)


def _having(store: Store, word: Word, pool: Rows) -> Rows:
    """Those of the pool that the word is true of, by the surest field that has it."""
    sort = words.sort_of(word)
    exact = both(pool, either(store.with_phrase(Field.VALUE, each) for each in words.alike(word)))
    if sort == "size" and len(exact):
        return exact
    stated = both(pool, store.with_meaning(word, Field.ATTRIBUTE))
    if sort == "colour":  # a name's colour counts only as typed: 蓝牙 is not blue
        return stated if len(stated) else both(pool, store.with_word(Field.NAME, word))
    named = both(pool, store.with_meaning(word, Field.NAME, Field.CATEGORY))
    is_enough = len(stated) or (len(named) and sort != "quality") or sort == "size"
    if is_enough and word not in words.animals():
        return less(either([stated, named]), store.free_of(word))
    described = both(pool, store.with_meaning(word, Field.DESCRIPTION))
    if word in words.animals():
        described = both(described, needs.for_animal(store, word, pool))
    return less(either([stated, named, described]), store.free_of(word))


def best(store: Store, found: Found, order: str | None, limit: int, without: Sequence[int] = ()) -> list[int]:
    """Products, best first. What is sold out comes last."""
    rows = found.rows[~among(found.rows, store.rows_of(without))]
    if order and not np.isnan(amounts := store.measures[order.split("_")[1]][rows]).all():
        costs = np.nan_to_num(amounts if order.startswith("least") else -amounts, nan=1e11)
    else:
        costs = np.zeros(len(rows))
        for favoured in found.favoured:
            costs -= among(rows, favoured)
    costs = costs + store.sold_out[rows] * 1e12
    chosen: list[int] = []
    owners = store.owners[rows]
    while len(chosen) < limit and len(rows) and costs[place := costs.argmin()] < np.inf:
        chosen.append(int(owners[place]))
        costs[slice(*owners.searchsorted(np.array([chosen[-1], chosen[-1] + 1], np.int32)))] = np.inf
    return chosen


def count(store: Store, rows: Rows) -> int:
    return int(np.count_nonzero(np.diff(store.owners[rows], prepend=-1)))
