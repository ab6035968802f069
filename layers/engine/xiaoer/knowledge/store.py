"""The index's files. They are mapped, not loaded: a search reads only the parts that it needs."""

import hashlib
import json
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import astuple
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xiaoer.knowledge.entries import MAX_UNITS, Entry
from xiaoer.knowledge.passages import FOLDER
from xiaoer.language.terms import is_chinese, terms, whole

_K1, _B = 1.2, 0.75
_AT_ONCE = 1000


def write_index(
    entries: Sequence[Entry], vectors: NDArray[np.int8] | None, examples: Mapping[str, Sequence[str]], out: Path
) -> None:
    """`vectors` has a row for each unit of each entry. `examples` are what intents ask of each file."""
    spans: dict[str, list[int]] = {}
    for number, entry in enumerate(entries):
        spans.setdefault(entry.source, [number, 0])[1] = number + 1
    records = [json.dumps(astuple(entry)[1:4], ensure_ascii=False).encode(errors="replace") for entry in entries]
    arrays: dict[str, NDArray[Any]] = {
        "records": np.frombuffer(b"".join(records), np.uint8),
        "record_starts": _starts(map(len, records)),
        "unit_starts": _starts(len(entry.units) for entry in entries),
        "chinese": np.array([is_chinese(f"{entry.title} {entry.text}") for entry in entries]),
        **_postings(entries),
    }
    if vectors is not None:
        arrays |= {"vectors": vectors, **_sketches(vectors, arrays["unit_starts"])}
    (out / FOLDER).mkdir()
    for name, values in arrays.items():
        np.save(out / FOLDER / f"{name}.npy", values)
    about = {"spans": spans, "examples": examples}
    (out / FOLDER / "files.json").write_text(json.dumps(about), encoding="utf-8")


class Store:
    def __init__(self, folder: Path) -> None:
        def mapped(name: str) -> NDArray[Any]:
            return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

        about = json.loads((folder / "files.json").read_bytes())
        self._spans: dict[str, list[int]] = about["spans"]
        self._sources, self._ends = list(self._spans), np.array([end for _, end in self._spans.values()])
        self.examples: dict[str, list[str]] = about["examples"]
        self._records, self._record_starts = mapped("records"), mapped("record_starts")
        self._keys, self._key_starts = mapped("keys"), mapped("key_starts")
        self.holders, self.strengths, self.places = mapped("holders"), mapped("strengths"), mapped("places")
        self.unit_starts, self.chinese = mapped("unit_starts"), mapped("chinese")
        self.count = len(self.chinese)
        self.has_vectors = (folder / "vectors.npy").exists()
        if self.has_vectors:
            self.vectors, self._sketches, self._centre = mapped("vectors"), mapped("sketches"), mapped("centre")

    def entry(self, number: int) -> Entry:
        start, end = self._record_starts[number : number + 2]
        text, headings, questions = json.loads(self._records[start:end].tobytes())
        return Entry(self._sources[self._ends.searchsorted(number, "right")], text, tuple(headings), tuple(questions))

    def within(self, sources: Collection[str]) -> NDArray[np.bool_]:
        """For each passage, whether it is in one of these files. With none named, all are."""
        found = np.full(self.count, not sources)
        for source in sources:
            found[slice(*self._spans.get(source, (0, 0)))] = True
        return found

    def openings(self, sources: Collection[str]) -> list[int]:
        return [self._spans[source][0] for source in sources if source in self._spans]

    def postings(self, wanted: Sequence[str]) -> list[slice]:
        """Where each term is in `holders`, `strengths` and `places`."""
        keys = _keys(wanted)
        starts, ends = (self._key_starts[self._keys.searchsorted(keys, side)].tolist() for side in ("left", "right"))
        return list(map(slice, starts, ends))

    def distances(self, vector: NDArray[np.floating]) -> NDArray[np.int16]:
        """Roughly how far each passage is, from one bit a dimension."""
        differing = np.bitwise_count(self._sketches ^ _bits(vector[None] - self._centre))
        found: NDArray[np.int16] = differing.sum(axis=0, dtype=np.int16)
        return found


def unit_length(rows: NDArray[Any]) -> NDArray[np.float32]:
    rows = rows.astype(np.float32)
    found: NDArray[np.float32] = rows / np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]
    return found


def _starts(lengths: Iterable[int]) -> NDArray[np.int32]:
    return np.cumsum([0, *lengths], dtype=np.int32)


def _keys(found: Iterable[str]) -> NDArray[np.uint64]:
    digests = (hashlib.blake2b(term.encode(errors="replace"), digest_size=8).digest() for term in found)
    return np.frombuffer(b"".join(digests), "<u8")


def _postings(entries: Sequence[Entry]) -> dict[str, NDArray[Any]]:
    """For each term: the passages that hold it, its BM25 weight in each, and a bit for each unit that holds it."""
    numbers: dict[str, int] = {}
    which, times, places, sizes, lengths = array("I"), array("I"), array("I"), [], []
    for entry in entries:
        counts, bits = _tally(entry)
        which.extend(numbers.setdefault(term, len(numbers)) for term in counts)
        times.extend(counts.values())
        places.extend(bits[term] for term in counts)
        sizes.append(len(counts))
        lengths.append(counts.total())
    holders = np.repeat(np.arange(len(entries), dtype=np.uint16), sizes)
    damping = (_K1 * (1 - _B + _B * np.array(lengths) / max(np.mean(lengths), 1))).astype(np.float32)
    frequency = np.asarray(times, dtype=np.float32)
    strengths = (frequency * (_K1 + 1) / (frequency + damping[holders])).astype(np.float16)
    keys, ranks = np.unique(_keys(numbers), return_inverse=True)
    ranked = ranks.astype(np.int32)[np.asarray(which)]
    order = ranked.argsort(kind="stable")
    return {
        "keys": keys,
        "key_starts": _starts(np.bincount(ranked)),
        "holders": holders[order],
        "strengths": strengths[order],
        "places": np.asarray(places)[order],
    }


def _tally(entry: Entry) -> tuple[Counter[str], Counter[str]]:
    """A heading belongs to every unit under it, and it counts twice, as a question does."""
    counts = Counter([*terms("\n".join([*entry.headings, *entry.questions[:1]])), *map(whole, entry.questions)])
    counts.update(terms(entry.title) if not entry.questions else ())
    bits = Counter(dict.fromkeys(counts, 2**MAX_UNITS - 1))
    for place, unit in enumerate([*entry.statements, *entry.questions]):
        counts.update(found := terms(unit))
        for term in found:
            bits[term] |= 1 << min(place, MAX_UNITS - 1)
    return counts or Counter([""]), bits  # the lists are never empty, even if no passage has a word


def _sketches(vectors: NDArray[np.int8], starts: NDArray[np.int32]) -> dict[str, NDArray[Any]]:
    means = np.empty((len(starts) - 1, vectors.shape[1]), np.float32)
    for first in range(0, len(means), _AT_ONCE):
        part = starts[first : first + _AT_ONCE + 1]
        sums = np.add.reduceat(unit_length(vectors[part[0] : part[-1]]), part[:-1] - part[0])
        means[first : first + _AT_ONCE] = unit_length(sums)
    centre = means.mean(axis=0)
    return {"sketches": _bits(means - centre), "centre": centre}


def _bits(rows: NDArray[np.floating]) -> NDArray[np.uint64]:
    """A column of 64-bit words for each row."""
    signs = np.zeros((len(rows), -(-rows.shape[1] // 64) * 64), bool)
    signs[:, : rows.shape[1]] = rows > 0
    return np.ascontiguousarray(np.packbits(signs, axis=1).view("<u8").T)
