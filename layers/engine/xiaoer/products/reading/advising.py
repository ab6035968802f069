"""Words that say what is needed, and not what thing: "something for sore feet"."""

from xiaoer.products import needs, words
from xiaoer.products.finding import Wish, find, of_kind
from xiaoer.products.reading.situation import LIKELY, POSSIBLE, Situation
from xiaoer.products.requests import Request
from xiaoer.products.wording import Phrase, Term

_UNMET_FOR_EACH = 2  # words that no product has, for each that some has


def read(at: Situation) -> Request | None:
    wording, is_asked = at.wording, at.has("need", "advice")
    is_of_some = wording.titles or wording.facets or at.has("compare") or (at.seen and _points_at_the_seen(at))
    is_told = at.has("own_case") and not (at.is_question or at.names_goods or at.seen)
    if is_of_some or not (is_asked or is_told) or any(_names_the_thing(at, phrase) for phrase in wording.phrases):
        return None
    musts = [term for term in at.wish.musts if term.is_refused or words.sort_of(term.word) in ("colour", "size")]
    animals = [term for term in wording.terms if term.word in words.animals() and not term.is_refused]
    taken = {term.start for term in (*musts, *animals)}
    needed = [term for term in wording.terms if term.start not in taken and _is_a_need(at, term)]
    wish = Wish(None, "", tuple(musts), (*animals, *needed), tuple(wording.limits), wording.order, tuple(needed))
    found = find(at.store, wish)
    if not found.is_by_need:
        is_for_an_animal = is_asked and any(term.is_known for term in animals) and all(map(_is_a_purpose, needed))
        return Request("find", LIKELY, wording, (), wish, found) if is_for_an_animal else None
    unmet = [term for term in needed if not len(needs.speaking_of(at.store, term))]
    if not is_asked:  # a remark is a need only if a product speaks of all of it
        is_met = len(needed) > 1 and all(len(needs.meeting(at.store, [term], found.rows)) for term in needed)
        return Request("find", POSSIBLE, wording, (), wish, found) if is_met else None
    is_another = any(  # what is for dry skin is not for oily skin
        term in unmet and term.word in words.meanings() for phrase in wording.phrases for term in phrase.terms[:-1]
    )
    is_mostly_met = len(unmet) <= _UNMET_FOR_EACH * (len(needed) - len(unmet))
    return Request("find", LIKELY, wording, (), wish, found) if is_mostly_met and not is_another else None


def _points_at_the_seen(at: Situation) -> bool:
    """The "that" of "something that lasts" points at nothing."""
    return not at.has("refines") and at.has("pronoun", "which")


def _names_the_thing(at: Situation, phrase: Phrase) -> bool:
    """In "it scratches the sofa", the sofa is only part of the trouble."""
    head = phrase.terms[-1]
    if head.is_refused or head.word in words.animals() or _is_a_purpose(head):
        return False
    is_goods = len(of_kind(at.store, head.word)) or words.sort_of(head.word) == "goods"
    is_in_the_trouble = phrase.is_aside or phrase.is_owned or (phrase.is_definite and at.has("own_case"))
    return (phrase.is_asked_for and not phrase.is_aside) or bool(is_goods and not is_in_the_trouble)


def _is_a_need(at: Situation, term: Term) -> bool:
    """Of "he pulls on the leash", the leash is what they have already."""
    if _is_a_purpose(term):
        return term.is_known
    return not len(of_kind(at.store, term.word))


def _is_a_purpose(term: Term) -> bool:
    return bool(words.cue("advice").fullmatch(term.typed.lower()))
