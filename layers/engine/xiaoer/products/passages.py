"""Answers a question from one product's own description and FAQ rows. No other product's text is looked at."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from xiaoer.language.terms import is_filler, terms, whole, worth
from xiaoer.products import words
from xiaoer.products.product import Passage, Product, in_script
from xiaoer.products.words import Word

if TYPE_CHECKING:
    from xiaoer.nlp.encoder import Encoder

_ENCODED = 16  # passages, as they are encoded when asked about and not when the catalogue is built
_BY_WORDS = 0.15  # the weight of shared words, beside the encoder's similarity
_SURE_COVERAGE, _SURE_SIMILARITY = 0.3, 0.5


@dataclass(frozen=True)
class Match:
    passage: Passage
    is_sure: bool


def mentions(product: Product, text: str) -> bool:
    """Whether its name, attributes or passages have a telling word of the text."""
    attributes = {f"{header} {value}" for variant in product.variants for header, value in variant.attributes.items()}
    own = set(terms(" ".join([*product.names, *attributes, *map(_whole_text, product.passages)])))
    return sum(worth(term) for term in _telling(text) & own) >= 0.5


def with_lengths(product: Product) -> list[Passage]:
    return [passage for passage in product.passages if words.cue("length").search(passage.text.lower())]


def speaking_of(product: Product, said: Sequence[Word], language: str) -> Passage | None:
    """The passage that has the most of the words, in any of their forms."""
    readable = set(in_script([passage.text for passage in product.passages], language))
    forms = [[set(words.grams(form)) for form in words.forms(word)] for word in said]

    def held(passage: Passage) -> int:
        tokens = words.word_of(_whole_text(passage))
        own = {*tokens, *words.grams(tokens)}
        return sum(any(form <= own for form in each) for each in forms)

    chosen = max((passage for passage in product.passages if passage.text in readable), key=held, default=None)
    return chosen if chosen and held(chosen) else None


def best_passage(product: Product, question: str, language: str, encoder: "Encoder | None") -> Match | None:
    readable = set(in_script([passage.text for passage in product.passages], language))
    passages = [passage for passage in product.passages if passage.text in readable]
    if exact := next((each for each in product.passages if whole(question) in map(whole, each.questions)), None):
        return Match(exact, True)
    if not passages:
        return None
    asked = _telling(question)
    asked = asked - _telling(" ".join(product.names)) or asked
    held = [asked & set(terms(_whole_text(passage))) for passage in passages]
    spread = Counter(term for each in held for term in each)
    weights = {term: worth(term) * math.log(1 + (len(passages) + 1) / (spread[term] or 1)) for term in asked}
    coverage = [sum(weights[term] for term in each) / (sum(weights.values()) or 1) for each in held]
    places = sorted(range(len(passages)), key=lambda place: -coverage[place])[:_ENCODED]
    similarity = dict.fromkeys(places, 0.0)
    if encoder:
        vectors = encoder.encode([question, *(_whole_text(passages[place]) for place in places)])
        similarity = dict(zip(places, (vectors[1:] @ vectors[0]).tolist(), strict=True))
    chosen = max(places, key=lambda place: similarity[place] + _BY_WORDS * coverage[place])
    return Match(passages[chosen], coverage[chosen] >= _SURE_COVERAGE or similarity[chosen] >= _SURE_SIMILARITY)


def _telling(text: str) -> set[str]:
    return {term for term in terms(text) if not is_filler(term)}


def _whole_text(passage: Passage) -> str:
    return " ".join([*passage.questions, passage.text])
