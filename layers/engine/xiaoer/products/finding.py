"""Finds products by kind, attribute and price. Every condition must hold for one and the same variant."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from xiaoer.products import words
from xiaoer.products.indexing import Field
from xiaoer.products.limits import Limit
from xiaoer.products.store import NO_ROWS, Rows, Store, among, both, either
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

    def refined(self, later: "Wish") -> "Wish":
        """A later colour, size or bound replaces the earlier one."""
        sorts = {words.sort_of(term.word) for term in later.musts} & {"colour", "size"}
        measures = {limit.measure for limit in later.limits}
        return replace(
            self,
            musts=(*(term for term in self.musts if words.sort_of(term.word) not in sorts), *later.musts),
            limits=(*(limit for limit in self.limits if limit.measure not in measures), *later.limits),
            order=later.order or self.order,
        )


@dataclass(frozen=True)
class Found:
    of_the_kind: Rows
    rows: Rows  # those of them that meet every condition
    favoured: list[Rows] = field(default_factory=list)


def wish_of(wording: Wording, store: Store) -> Wish:
    """The kind is the last noun of the main phrase: "tent pegs" are pegs."""
    heads = [(phrase, head) for phrase in wording.phrases if (head := _head(phrase, store))]
    main, kind = max(heads, key=lambda pair: _standing(pair[0], pair[1], store)) if heads else (None, None)
    musts, hints = list[Term](), list[Term]()
    for phrase in wording.phrases:
        is_aside = phrase.is_aside and not words.cue("owns").match(wording.text, phrase.terms[-1].end)
        for term in phrase.terms:
            if term is not kind:
                is_must = _is_value(term, store) or (phrase is main and not _is_count(term))
                is_must = is_must or (term.is_known and not is_aside and not _is_count(term))
                is_must = is_must and (
                    phrase is main or not words.cue("advice").fullmatch(term.typed.lower())
                )  # "a gift"
                (musts if is_must else hints).append(term)
    label = main.typed if main else ""
    return Wish(kind, label, tuple(musts), tuple(hints), tuple(wording.limits), wording.order)


def _head(phrase: Phrase, store: Store) -> Term | None:
    nouns = (
        t for t in reversed(phrase.terms) if len(of_kind(store, t.word)) or not (_is_value(t, store) or _is_count(t))
    )
    return next((term for term in nouns if not term.is_refused and words.sort_of(term.word) != "colour"), None)


def _standing(phrase: Phrase, head: Term, store: Store) -> tuple[bool, bool, bool, bool]:
    is_goods = bool(len(of_kind(store, head.word))) or words.sort_of(head.word) == "goods"
    is_a_purpose = bool(words.cue("advice").fullmatch(head.typed.lower()))  # "a gift", which a shop may also sell
    return not phrase.is_aside, is_goods, not is_a_purpose, head.is_known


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
    rows = pool
    for term in wish.musts:
        having = _having(store, term.word, pool)
        rows = rows[~among(rows, having)] if term.is_refused else both(rows, having)
    for limit in wish.limits:
        amounts = store.measures[limit.measure][rows]
        rows = rows[
            (amounts >= float(limit.least or 0)) & (amounts <= float("inf" if limit.most is None else limit.most))
        ]
    favoured = [store.with_meaning(term.word, Field.NAME, Field.ATTRIBUTE) for term in (*wish.musts, *wish.hints)]
    favoured += [store.with_meaning(term.word, Field.DESCRIPTION, Field.CATEGORY) for term in wish.hints]
    if wish.kind:
        favoured += [store.with_phrase(Field.KIND, wish.kind.word), store.with_phrase(Field.SHELF, wish.kind.word)]
    return Found(pool, rows, favoured)


def _kind_pool(store: Store, wish: Wish) -> Rows:
    """A word that is no product's kind may still be part of a name, as "the Ridge" is. One for goods may not."""
    assert wish.kind is not None
    word = wish.kind.word
    if len(rows := of_kind(store, word)):
        return rows
    named = store.with_word(Field.NAME, word)
    if words.sort_of(word) == "goods" or (len(word) == 1 and words.is_han(word[0])):  # laptops are not laptop bags
        return NO_ROWS
    return either([named, store.with_word(Field.CATEGORY, word)])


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
    if len(stated) or (len(named) and sort != "quality") or sort == "size":
        return either([stated, named])
    return either([named, both(pool, store.with_meaning(word, Field.DESCRIPTION))])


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
