"""The catalogue's files. They are mapped, not loaded: a search reads only the lists of its own words."""

import hashlib
import json
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xiaoer.products.indexing import Field, phrase_term, product_terms, variant_terms
from xiaoer.products.product import Product, category_parts
from xiaoer.products.words import Word, alike, grams

Rows = NDArray[np.int32]  # variants by their numbers, ascending. A product's are neighbours
NO_ROWS: Rows = np.empty(0, np.int32)
MEASURES = ("price", "weight", "capacity")
_CATEGORIES_KEPT = 24


def write_catalogue(products: Sequence[Product], folder: Path) -> None:
    variants = [variant for product in products for variant in product.variants]
    records = [product.model_dump_json(exclude_defaults=True).encode() for product in products]
    sizes = [len(product.variants) for product in products]
    arrays: dict[str, NDArray[Any]] = {
        "records": np.frombuffer(b"".join(records), np.uint8),
        "record_starts": np.cumsum([0, *map(len, records)]),
        "row_starts": np.cumsum([0, *sizes], dtype=np.int32),
        "owners": np.repeat(np.arange(len(products), dtype=np.int32), sizes),
        "sold_out": np.array([variant.available is False for variant in variants], bool),
        **{name: np.array([variant.measure(name) for variant in variants], float) for name in MEASURES},
        **_postings(products),
    }
    folder.mkdir()
    for name, values in arrays.items():
        np.save(folder / f"{name}.npy", values)
    shelves = Counter(category.split(">")[-1].strip() for product in products for category in product.categories)
    about = {"categories": [name for name, _ in shelves.most_common(_CATEGORIES_KEPT) if category_parts(name)]}
    (folder / "about.json").write_text(json.dumps(about), encoding="utf-8")


class Store:
    def __init__(self, folder: Path) -> None:
        def mapped(name: str) -> NDArray[Any]:
            return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

        self.categories: list[str] = json.loads((folder / "about.json").read_bytes())["categories"]  # largest first
        self._records, self._record_starts = mapped("records"), mapped("record_starts")
        self._keys, self._key_starts, self._holders = mapped("keys"), mapped("key_starts"), mapped("holders")
        self._row_starts, self.owners, self.sold_out = mapped("row_starts"), mapped("owners"), mapped("sold_out")
        self.measures = {name: mapped(name) for name in MEASURES}
        self.product = lru_cache(64)(self._product)

    def _product(self, number: int) -> Product:
        start, end = self._record_starts[number : number + 2]
        return Product.model_validate_json(self._records[start:end].tobytes())

    def number_of(self, product_id: str) -> int | None:
        return next(iter(self.products_of(self._rows(Field.ID + product_id))), None)

    def products_of(self, rows: Rows, limit: int = 50) -> list[int]:
        found: list[int] = []
        while len(rows) and len(found) < limit:
            found.append(int(self.owners[rows[0]]))
            rows = rows[rows.searchsorted(self._row_starts[found[-1] + 1]) :]
        return found

    def rows_of(self, numbers: Iterable[int]) -> Rows:
        return either(np.arange(*self._row_starts[number : number + 2], dtype=np.int32) for number in numbers)

    def everything(self) -> Rows:
        return np.arange(len(self.owners), dtype=np.int32)

    def with_phrase(self, field: Field, word: Word) -> Rows:
        return self._rows(phrase_term(field, word))

    def with_word(self, field: Field, word: Word) -> Rows:
        return reduce(both, (self._rows(field + gram) for gram in grams(word)))

    def with_meaning(self, word: Word, *fields: Field) -> Rows:
        return either(self.with_word(field, each) for each in alike(word) for field in fields)

    def free_of(self, word: Word) -> Rows:
        return either(self.with_phrase(Field.FREE_OF, each) for each in alike(word))

    def _rows(self, term: str) -> Rows:
        key = np.uint64(_key(term))
        place = self._keys.searchsorted(key)
        if place == len(self._keys) or self._keys[place] != key:
            return NO_ROWS
        return self._holders[self._key_starts[place] : self._key_starts[place + 1]]


def among(rows: Rows, others: Rows) -> NDArray[np.bool_]:
    """For each row, whether the others have it."""
    if not len(others):
        return np.zeros(len(rows), bool)
    found: NDArray[np.bool_] = others.take(others.searchsorted(rows), mode="clip") == rows
    return found


def both(one: Rows, other: Rows) -> Rows:
    fewer, more = sorted((one, other), key=len)
    return fewer[among(fewer, more)]


def less(rows: Rows, others: Rows) -> Rows:
    return rows[~among(rows, others)] if len(others) else rows


def either(lists: Iterable[Rows]) -> Rows:
    filled = [rows for rows in lists if len(rows)]
    if len(filled) < 2:
        return filled[0] if filled else NO_ROWS
    merged = np.sort(np.concatenate(filled), kind="stable")  # which merges sorted runs, where np.unique would hash
    return merged[np.diff(merged, prepend=-1) > 0]


def _key(term: str) -> int:
    return int.from_bytes(hashlib.blake2b(term.encode(errors="replace"), digest_size=8).digest(), "little")


def _postings(products: Sequence[Product]) -> dict[str, NDArray[Any]]:
    lists: dict[str, array[int]] = {}
    row = 0
    for product in products:
        shared = product_terms(product)
        for variant in product.variants:
            for term in shared | variant_terms(variant):
                if term not in lists:
                    lists[term] = array("i")
                lists[term].append(row)
            row += 1
    keyed = sorted(((_key(term), rows) for term, rows in lists.items()), key=lambda pair: pair[0])
    return {
        "keys": np.array([key for key, _ in keyed], np.uint64),
        "key_starts": np.cumsum([0, *(len(rows) for _, rows in keyed)]),
        "holders": np.frombuffer(b"".join(rows.tobytes() for _, rows in keyed), np.int32),
    }
