"""A message, cut into what the catalogue can use: products' names, bounds, cues, and the phrases that are left."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from string import ascii_lowercase

from xiaoer.language import grammar
from xiaoer.language.normal import Normal
from xiaoer.products import words
from xiaoer.products.indexing import LONGEST_NAME, Field
from xiaoer.products.limits import find_limits
from xiaoer.products.store import MEASURES, Store
from xiaoer.products.words import Token, Word, is_han

ORDERS = tuple(f"{end}_{measure}" for measure in MEASURES for end in ("least", "most"))
_SAY_NO_GOODS = ("sells", "has", "wants", "browse", "more", "compare", "price", "stock", "comes_in", "overview")
_CUES = (*_SAY_NO_GOODS, *ORDERS, "pronoun", "several", "first_two", "first_three", "which")
_ONLY_NOTED = ("refines", "how_to", "advice", "than", "than_these", "after_sale", "service", "need", "own_case")
_LONGEST = 400  # characters that are read
_LONGEST_WORD = 6  # tokens
_SHORTEST_MENDED, _SHORTEST_WITH_A_WRONG_LETTER = 5, 7
_MOST_MENDED = 3
_LONGEST_REFERENCE = 4  # words
_LOOKED_BACK = 40  # characters


@dataclass(frozen=True)
class Term:
    word: Word
    typed: str
    start: int
    end: int
    is_known: bool  # some product's name, category or attribute has it
    is_refused: bool = False
    needs_a_claim: bool = False  # "gluten-free" is not met by saying nothing of gluten

    @property
    def alike(self) -> list[str]:
        """The words that mean the same, written out."""
        return [("" if is_han(word[-1]) else " ").join(word) for word in words.alike(self.word)]


@dataclass(frozen=True)
class Phrase:
    """Terms with nothing between them: "blue rain jacket"."""

    terms: tuple[Term, ...]
    typed: str
    is_definite: bool  # "the jacket"
    is_aside: bool  # it says what the thing is for: "for my tent", 露营用的
    is_asked_for: bool  # "I need a tent"
    is_owned: bool  # "my tent"


@dataclass(frozen=True)
class Title:
    """A product's name, said in full."""

    products: tuple[int, ...]
    start: int
    end: int


class Wording:
    def __init__(self, typed: str, store: Store) -> None:
        self.typed, self._store = typed, store
        self._normal = Normal.of(typed[:_LONGEST])
        self.titles = list(self._titles(words.placed_tokens(self._normal.text)))
        text = _blanked(self._normal.text, [(title.start, title.end) for title in self.titles])
        self.limits = list(find_limits(text))
        self.text = text = _blanked(text, [(limit.start, limit.end) for limit in self.limits])
        found = {name: list(words.cue(name).finditer(text)) for name in (*_CUES, *_ONLY_NOTED)}
        asked = list(words.facets_asked(text))
        self.cues = frozenset(name for name, matches in found.items() if matches)
        self.facets = list(dict.fromkeys(facet for facet, _ in asked))
        self.order = next((name for name in ORDERS if name in self.cues), None)
        matches = [*(match for name in _CUES for match in found[name]), *(match for _, match in asked)]
        self._cued = {place for match in matches for place in range(*match.span())}
        self._asking_ends = {match.end() for name in ("sells", "has", "wants", "which") for match in found[name]}
        self.terms = [term for term in self._with_refusals(words.placed_tokens(text)) if _tells(term)]
        self.phrases = list(self._phrases())

    @property
    def asks_a_fact(self) -> bool:
        return self.has("price", "stock", "overview") or bool(self.facets)

    @property
    def asks_its_size(self) -> bool:
        return "size" in self.facets or "dimensions" in self.facets

    @property
    def is_open_question(self) -> bool:
        """ "How many does it come with?" has no word of its own, and yet asks for more than a description."""
        is_long = len(self.text.split()) > _LONGEST_REFERENCE and bool(grammar.finds("question", self.text))
        return is_long and self.has("pronoun") and not self.has("overview")

    @property
    def is_bare(self) -> bool:
        """It is as typed into a search box: "dog food without chicken"."""
        rest = _blanked(self.text, [(term.start, term.end) for term in self.terms])
        return not re.search(r"\w", words.cue("bare").sub("", rest))

    def has(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)

    def as_typed(self, start: int, end: int) -> str:
        return self._normal.as_typed(start, end).strip()

    def _titles(self, tokens: Sequence[Token]) -> Iterator[Title]:
        """A name that is also a kind of thing, such as "Rain jacket" beside "Alpine rain jacket", is left as words."""
        store, at = self._store, 0
        while at < len(tokens):
            size = 0
            for size in range(min(LONGEST_NAME, len(tokens) - at), 0, -1):
                word = _word(tokens[at : at + size])
                if len(rows := store.with_phrase(Field.TITLE, word)) and word not in words.fillers():
                    is_a_kind = len(store.with_phrase(Field.KIND, word)) > len(rows) or words.sort_of(word)
                    is_refused = _follows_a_refusal(self._normal.text, tokens[at].start)
                    if not (is_a_kind or is_refused or len(store.with_phrase(Field.SHELF, word))):
                        yield Title(tuple(store.products_of(rows)), tokens[at].start, tokens[at + size - 1].end)
                    break
            at += size

    def _terms(self, tokens: Sequence[Token]) -> Iterator[Term]:
        idle = self._idle(tokens)
        sizes = dict(self._listed(tokens, idle))
        listed = {at + offset for at, size in sizes.items() for offset in range(size)}
        at, mended = 0, 0
        while at < len(tokens):
            size = sizes.get(at) or self._chinese_word(tokens, at, idle, listed) or 1
            word, start, end = _word(tokens[at : at + size]), tokens[at].start, tokens[at + size - 1].end
            if at in sizes or not all(idle[at : at + size]):
                is_known = self._is_known(word)
                if not is_known and mended < _MOST_MENDED and self._may_be_misspelt(word):
                    word, mended = self._mended(word), mended + 1
                    is_known = self._is_known(word)
                is_refused = bool(
                    _follows_a_refusal(self.text, start) or words.cue("without_after").match(self.text, end)
                )
                needs_a_claim = is_refused and bool(words.cue("free_after").match(self.text, end))
                yield Term(word, self.as_typed(start, end), start, end, is_known, is_refused, needs_a_claim)
            at += size

    def _with_refusals(self, tokens: Sequence[Token]) -> Iterator[Term]:
        """One refusal holds for a whole list, whether it stands before the list or after it."""
        items: list[list[Term]] = []
        for term in self._terms(tokens):  # common words too, or one that no product has would end the list
            if items and not self.text[items[-1][-1].end : term.start].strip(" -"):
                items[-1].append(term)
            else:
                items.append([term])
        refused: dict[int, bool] = {}  # by a term's start, whether it needs a claim
        for at, item in enumerate(items):
            if _follows_a_refusal(self.text, item[0].start) and all(map(self._may_be_avoided, item[1:])):
                refused |= {each[0].start: False for each in self._listed_after(item, items[at + 1 :])}
            if words.cue("without_after").match(self.text, item[-1].end):
                refused |= {term.start: item[-1].needs_a_claim for term in self._listed_before(item, items[:at])}
            if not item[0].is_refused and self._is_blamed(item):
                refused |= {term.start: False for term in item if _is_allergen(term)}
        for term in (term for item in items for term in item):
            is_added = term.start in refused and not term.is_refused
            yield replace(term, is_refused=True, needs_a_claim=refused[term.start]) if is_added else term

    def _listed_after(self, last: Sequence[Term], later: Sequence[Sequence[Term]]) -> list[Sequence[Term]]:
        """A comma may also end the refusal, as in "not grey, pink" and "no chicken, dog food only"."""
        listed, sure = list[Sequence[Term]](), 0
        for item in later:
            gap, end = self.text[last[-1].end : item[0].start], item[-1].end
            is_joined, is_avoided = words.cue("nor").fullmatch(gap), all(map(self._may_be_avoided, item))
            if not (is_joined or (words.cue("comma").fullmatch(gap) and is_avoided)):
                break
            if words.cue("liked_after").match(self.text, end):
                break
            listed.append(item)
            if is_joined or (_is_allergen(item[0]) and words.cue("list_ends").match(self.text, end)):
                sure = len(listed)
            last = item
        return listed[:sure]

    def _listed_before(self, last: Sequence[Term], earlier: Sequence[Sequence[Term]]) -> Iterator[Term]:
        """ "Vegan and gluten-free" refuses one thing, and "wheat and gluten-free" two."""
        is_a_claim, is_a_list = last[-1].needs_a_claim, False
        for item in reversed(earlier):
            gap = self.text[item[-1].end : last[0].start]
            is_joined = bool(words.cue("nor").fullmatch(gap))
            is_a_list = is_a_list or is_joined or (not is_a_claim and _is_allergen(item[-1]))
            if not (is_joined or (is_a_list and words.cue("comma").fullmatch(gap))):
                return
            if not all(map(self._may_be_avoided, item)) or words.cue("liked").search(self.text[: item[-1].start]):
                return
            if is_a_claim and not (_is_allergen(item[-1]) or gap.startswith("-")):
                return
            yield from item
            last = item

    def _may_be_avoided(self, term: Term) -> bool:
        """The animal and the kind of thing are what is shopped for, and no part of a list of ingredients."""
        fields, alike = (Field.KIND, Field.SHELF), words.alike(term.word)
        is_sold = any(len(self._store.with_phrase(field, each)) for field in fields for each in alike)
        return _is_allergen(term) or not (is_sold or term.word in words.animals())

    def _is_blamed(self, item: Sequence[Term]) -> bool:
        """No cues know every way to say "chicken made him ill", and to offer chicken then is the worse mistake."""
        text, end = self.text, item[-1].end
        start = next(filter(_is_allergen, item), item[0]).start  # "loves beef" is one item
        if not (self.has("need", "advice", "has", "sells") and words.cue("harm").search(text)):
            return False
        is_liked = words.cue("liked").search(text[:start]) and not words.cue("taken_back").match(text, end)
        is_a_product = not self._may_be_avoided(item[-1])  # "salmon kibble"
        is_wanted = is_liked or words.cue("liked_after").match(text, end) or self._is_asked_for(start, end)
        is_in_a_request = any(re.fullmatch(r"[\w ]{0,24}", text[at:start]) for at in self._asking_ends if at <= start)
        is_in_a_request = is_in_a_request and not words.cue("harm").search(text, max(start - 24, 0), start)
        return not (is_wanted or is_a_product or (is_in_a_request and not words.cue("harm").match(text, end)))

    def _idle(self, tokens: Sequence[Token]) -> list[bool]:
        """For each token, whether it only says how the thing is asked."""
        refusals = {at for each in words.cue("without_after").finditer(self.text) for at in range(*each.span())}
        for token in tokens:
            if refusal := _follows_a_refusal(self.text, token.start):
                refusals.update(range(*refusal.span()))
        idle = [token.start in self._cued or token.start in refusals for token in tokens]
        for at in range(len(tokens)):
            for size in range(1, 4):
                if _word(part := tokens[at : at + size]) in words.fillers():
                    idle[at : at + size] = [True] * len(part)
        return idle

    def _listed(self, tokens: Sequence[Token], idle: Sequence[bool]) -> Iterator[tuple[int, int]]:
        """The places and lengths of the packs' words, the shop's categories and its attributes' values."""
        at = 0
        while at < len(tokens):
            size = 1
            for size in range(min(_LONGEST_WORD, len(tokens) - at), 0, -1):
                word = _word(tokens[at : at + size])
                if all(idle[at : at + size]) or (size == 1 and is_han(word[0])):
                    continue
                is_listed = words.sort_of(word) or (word in words.meanings() and self._needs_translating(word))
                if is_listed or any(len(self._store.with_phrase(f, word)) for f in (Field.SHELF, Field.VALUE)):
                    yield at, size
                    break
            at += size

    def _needs_translating(self, word: Word) -> bool:
        """Where the shop's own names have a Chinese word, they show better where it ends."""
        return is_han(word[-1]) and not len(self._store.with_word(Field.NAME, word))

    def _chinese_word(self, tokens: Sequence[Token], at: int, idle: Sequence[bool], listed: set[int]) -> int:
        """The longest run of characters that some product has. Failing that, those up to the next idle one."""

        def is_free(place: int) -> bool:
            joins = place == at or (place < len(tokens) and tokens[place].start == tokens[place - 1].end)
            return joins and place not in listed and is_han(tokens[place].text)

        def known_from(start: int) -> int:
            end = start + 1
            while is_free(end) and self._is_known(_word(tokens[start : end + 1])):
                end += 1
            return end - start if end - start > 1 and not all(idle[start:end]) else 0

        if not is_free(at) or (size := known_from(at)) or idle[at]:
            return size if is_free(at) else 0
        end = at + 1
        while is_free(end) and not idle[end] and not known_from(end):
            end += 1
        last = (tokens[end - 1].text,)
        is_a_head = words.sort_of(last) == "goods" or (last in words.meanings() and not words.sort_of(last))
        if end - at > 1 and is_a_head:  # 网球鞋 is a kind of 鞋
            end -= 1
        return end - at

    def _is_known(self, word: Word) -> bool:
        fields = (Field.NAME, Field.CATEGORY, Field.ATTRIBUTE)
        return any(len(self._store.with_word(field, each)) for each in words.alike(word) for field in fields)

    def _may_be_misspelt(self, word: Word) -> bool:
        text = word[0]
        is_long = len(word) == 1 and len(text) >= _SHORTEST_MENDED and text.isascii() and text.isalpha()
        is_real = words.sort_of(word) or grammar.is_common(text) or len(self._store.with_word(Field.DESCRIPTION, word))
        return is_long and not is_real and len(text) <= 16

    def _mended(self, word: Word) -> Word:
        """One slip away from a word of some name. In a short word, another letter usually makes another word."""
        text = word[0]
        halves = [(text[:at], text[at:]) for at in range(1, len(text))]
        near = [left + right[1:2] + right[0] + right[2:] for left, right in halves]
        near += [left + right[1:] for left, right in halves if len(text) > _SHORTEST_MENDED]
        near += [left + letter + right for left, right in halves for letter in ascii_lowercase]
        if len(text) >= _SHORTEST_WITH_A_WRONG_LETTER:
            near += [left + letter + right[1:] for left, right in halves for letter in ascii_lowercase]
        return next(((each,) for each in near if len(self._store.with_word(Field.NAME, (each,)))), word)

    def _phrases(self) -> Iterator[Phrase]:
        breaks, numbers = 0, []
        for before, term in zip([None, *self.terms], self.terms, strict=False):
            breaks += bool(before and self.text[before.end : term.start].strip(" -"))
            numbers.append(breaks)
        for _, pairs in groupby(zip(numbers, self.terms, strict=True), key=lambda pair: pair[0]):
            terms = [term for _, term in pairs]
            start, end = terms[0].start, terms[-1].end
            before_it = re.sub(words.source("least_price"), "", self.text[max(start - 32, 0) : start])
            is_aside = words.cue("aside_before").search(before_it) and not _follows_a_cue(self._cued, self.text, start)
            is_aside = is_aside or (words.cue("aside_after").match(self.text, end) and terms[-1] != self.terms[-1])
            yield Phrase(
                tuple(terms),
                self.as_typed(start, end),
                is_definite=bool(words.cue("definite").search(before_it)),
                is_aside=bool(is_aside),
                is_asked_for=self._is_asked_for(start, end),
                is_owned=bool(words.cue("owned").search(before_it)),
            )

    def _is_asked_for(self, start: int, end: int) -> bool:
        opening = words.cue("before_a_thing").search(self.text[:start])
        return bool(opening and opening.start() in self._asking_ends) and not words.cue("describes").match(
            self.text, end
        )


def _tells(term: Term) -> bool:
    """A common word that no product has says nothing of what is wanted."""
    word = term.word
    return bool(term.is_known or words.sort_of(word) or len(word) > 1 or not grammar.is_common(word[0]))


def _is_allergen(term: Term) -> bool:
    return bool(words.cue("allergen").fullmatch("".join(term.word)))


def _follows_a_refusal(text: str, start: int) -> re.Match[str] | None:
    return words.cue("without").search(text, max(start - _LOOKED_BACK, 0), start)


def _follows_a_cue(cued: set[int], text: str, start: int) -> bool:
    """The "for" of "looking for a tent" makes no aside, nor that of "how much for a tent"."""
    opening = words.cue("aside_before").search(text[:start])
    return bool(opening and not cued.isdisjoint(range(opening.start() - 2, opening.start() + 1)))


def _word(tokens: Sequence[Token]) -> Word:
    return tuple(token.text for token in tokens)


def _blanked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    for start, end in spans:
        text = text[:start] + "\x00" * (end - start) + text[end:]
    return text
