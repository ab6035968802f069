"""The terms under which a product is found."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache

from xiaoer.language.normal import normal
from xiaoer.products import words
from xiaoer.products.product import Product, Variant, category_parts
from xiaoer.products.words import Word, is_han, word_of

LONGEST_NAME = 24  # tokens by which a name is known
_LONGEST_KIND = 5
_DESCRIBED_IN = 1500  # characters of a description that are searched


class Field(StrEnum):
    # Each holds the grams of a text:
    NAME = "n"
    CATEGORY = "c"
    ATTRIBUTE = "a"
    DESCRIPTION = "d"
    # Each holds a phrase, whole:
    ID = "#"
    TITLE = "="  # a name, or a SKU
    KIND = "k"  # what the product is: a tent, which a tent peg is not
    SHELF = "s"  # a category
    VALUE = "v"  # of an attribute
    FREE_OF = "f"  # what it says that it does not have


def phrase_term(field: Field, word: Word) -> str:
    return field + " ".join(word)


def product_terms(product: Product) -> set[str]:
    shelves = [word_of(part) for category in product.categories for part in category_parts(category)]
    described = " ".join(passage.text for passage in product.passages if not passage.questions)[:_DESCRIBED_IN]
    titles = [title for name in product.names for title in (word_of(name), word_of(_main_part(name)))]
    is_code = re.search(r"\d", product.id) and re.search(r"[A-Za-z]", product.id)
    heads = [_without_trim(word_of(_main_part(name))) for name in product.names]
    kinds = [*heads, *(kind for category in product.categories for kind in _kinds_under(category, heads))]
    return {
        Field.ID + product.id,
        *(
            phrase_term(Field.TITLE, title[:LONGEST_NAME])
            for title in [*titles, *[word_of(product.id)] * bool(is_code)]
        ),
        *(phrase_term(Field.SHELF, shelf) for shelf in shelves),
        *(phrase_term(Field.KIND, kind[-size:]) for kind in kinds for size in range(1, _LONGEST_KIND + 1)),
        *_gram_terms(Field.NAME, map(word_of, product.names)),
        *_gram_terms(Field.CATEGORY, [*shelves, *map(word_of, product.tags)]),
        *_gram_terms(Field.DESCRIPTION, [word_of(_affirmed(normal(described)))]),
        *_free_terms(" , ".join([*product.names, *product.tags, described])),
    }


def variant_terms(variant: Variant) -> set[str]:
    terms = {term for header, value in variant.attributes.items() for term in _attribute_terms(header, value)}
    is_code = len(variant.sku) > 3 and not variant.sku.isdecimal() and not variant.sku.isalpha()
    return terms | {phrase_term(Field.TITLE, word_of(variant.sku))} if is_code else terms


def stated_values(header: str, value: str) -> list[Word]:
    """What a cell says that the thing is. A yes under Waterproof says "waterproof", and a no says nothing."""
    text = words.with_plain_figures(value) if words.facet_of(header) in ("weight", "capacity") else normal(value)
    if words.cue("no").fullmatch(text):
        return []
    if words.cue("yes").fullmatch(text):
        return [word_of(header.removeprefix("是否"))]
    listed = [word_of(part) for part in re.split(r"[,;/|]", words.cue("denied").sub(",", text))]
    if words.facet_of(header) == "size":  # so that "large" does not find "extra large"
        listed = [words.meanings()[word].words[0] if words.sort_of(word) == "size" else word for word in listed]
    return [word for word in listed if word]


@lru_cache(4096)
def _attribute_terms(header: str, value: str) -> tuple[str, ...]:
    values = stated_values(header, value)
    return (
        *_gram_terms(Field.ATTRIBUTE, values),
        *(phrase_term(Field.VALUE, value) for value in values),
        *_free_terms(header if words.cue("yes").fullmatch(normal(value)) else value),
    )


def _affirmed(text: str) -> str:
    return words.cue("denied").sub(" , ", words.cue("free_of").sub(_after_the_claim, text))


def _after_the_claim(claim: re.Match[str]) -> str:
    """Chinese does not show where the thing's name ends, so `denied` takes only its start."""
    return claim[0] if is_han(claim[0]) else " , "


def _free_terms(text: str) -> Iterator[str]:
    claims = (claim[claim.lastindex or 0] for claim in words.cue("free_of").finditer(normal(text)))
    for claim in map(word_of, claims):
        if claim and is_han(claim[0]):  # 无糖鸡肉干 has chicken in it
            yield from (phrase_term(Field.FREE_OF, claim[:size]) for size in range(1, len(claim) + 1))
        else:
            yield from (phrase_term(Field.FREE_OF, (token,)) for token in claim)


def _gram_terms(field: Field, texts: Iterable[Word]) -> Iterator[str]:
    return (field + gram for text in texts for gram in (*text, *words.grams(text)))


def _kinds_under(category: str, heads: Sequence[Word]) -> Iterator[Word]:
    """What a category says that a product is, given what its names do. A hat under "Hats & Gloves" is no glove."""
    is_a_part = any(head[-len(part) :] == part for head in heads for part in words.parts())
    for level in category.split(">"):
        listed = [word_of(part) for part in category_parts(level)]
        listed = [kind for kind in listed if kind]
        if len(listed) == 1 and all(is_han(token) and words.sort_of((token,)) == "goods" for token in listed[0]):
            listed = [(token,) for token in listed[0]]  # 鞋袜
        yield from (kind[:-1] for kind in listed if _is_a_sort_of_goods(kind))
        own = [kind for kind in listed if any(kind[-1:] == head[-1:] for head in heads)]
        yield from own or (kind for kind in listed if not (is_a_part and words.sort_of(kind) == "goods"))


def _is_a_sort_of_goods(kind: Word) -> bool:
    """What is under "Oolong tea" is an oolong, but what is under "Laptop bags" is no laptop."""
    is_open = len(kind) > 1 + is_han(kind[0]) and words.sort_of(kind[:-1]) is None and kind[:-1] not in words.animals()
    return is_open and words.sort_of(kind[-1:]) == "goods"


def _main_part(name: str) -> str:
    """Less what follows a comma or a dash, or stands in brackets."""
    text = re.sub(r"[(\[【][^)\]】]*[)\]】]", " ", normal(name)).strip()
    return re.split(rf", | [-–|] |{words.source('name_ends')}", text)[0] or name


def _without_trim(name: Word) -> Word:
    """A name ends in what the thing is, once its model, size and colour are taken off."""
    is_chinese = any(map(is_han, name))
    while len(name) > 1:
        trim = next((len(each) for each in words.trims() if name[-len(each) :] == each), 0)
        last = name[-1]
        is_code = not is_han(last) and (is_chinese or not last.isalpha() or len(last) == 1)
        if not (trim or is_code or (not is_chinese and words.sort_of((last,)) == "colour")):
            break
        name = name[: -(trim or 1)]
    return name
