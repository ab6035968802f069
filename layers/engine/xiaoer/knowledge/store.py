"""The index's files. They are mapped, not loaded: a search reads only the parts that it needs."""

import hashlib
import json
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xiaoer.knowledge.entries import MAX_UNITS, Entry
from xiaoer.knowledge.matters import Matters
from xiaoer.knowledge.passages import FOLDER
from xiaoer.language.terms import Glossary, is_chinese, terms, whole, worth

_K1, _B = 1.2, 0.75
_AT_ONCE = 1000
_UNSEEN_PASSAGES = 20  # assumed beside the real ones, so that in a tiny folder a word of every passage still counts
IN_TITLE = 1 << MAX_UNITS  # in `places`, above the bits of the units


@dataclass(frozen=True)
class Encoded:
    """What the encoder makes of each unit of each entry."""

    vectors: NDArray[np.int8]
    marks: NDArray[np.uint8]  # a row for each word piece
    mark_starts: NDArray[np.integer]  # of each unit's, and their end


def write_index(
    entries: Sequence[Entry], encoded: Encoded | None, matters: Matters | None, about: Mapping[str, Any], out: Path
) -> None:
    """`about` may have the `examples` that intents ask of each file, and the shop's `synonyms`."""
    (out / FOLDER).mkdir()
    for name, values in _arrays(entries, encoded, Glossary.of_synonyms(about.get("synonyms", ()))).items():
        np.save(out / FOLDER / f"{name}.npy", values)
    if matters:
        np.save(out / FOLDER / "matters.npy", matters.held)
        about = {**about, "matters": matters.names}
    (out / FOLDER / "files.json").write_text(json.dumps({"spans": _spans(entries), **about}), encoding="utf-8")


class Store:
    @classmethod
    def open(cls, folder: Path) -> "Store":
        arrays = {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("*.npy")}
        about = json.loads((folder / "files.json").read_bytes())
        matters = Matters(about["matters"], arrays["matters"]) if "matters" in arrays else None
        synonyms = Glossary.of_synonyms(about.get("synonyms", ()))
        return cls(arrays, about["spans"], about.get("examples", {}), synonyms, matters)

    @classmethod
    def in_memory(
        cls,
        entries: Sequence[Entry],
        encoded: Encoded | None,
        synonyms: Glossary | None,
        matters: Matters | None = None,
    ) -> "Store":
        return cls(_arrays(entries, encoded, synonyms), _spans(entries), {}, synonyms, matters)

    def __init__(
        self,
        arrays: Mapping[str, NDArray[Any]],
        spans: dict[str, list[int]],
        examples: dict[str, list[str]],
        synonyms: Glossary | None,
        matters: Matters | None,
    ) -> None:
        self._spans, self.examples, self.synonyms, self.matters = spans, examples, synonyms, matters
        self._sources, self._ends = list(spans), np.array([end for _, end in spans.values()])
        self._records, self._record_starts = arrays["records"], arrays["record_starts"]
        self._keys, self._key_starts = arrays["keys"], arrays["key_starts"]
        self.holders, self.strengths, self.places = arrays["holders"], arrays["strengths"], arrays["places"]
        self.unit_starts, self.chinese = arrays["unit_starts"], arrays["chinese"]
        self.title_weights = arrays["title_weights"]
        self.count = len(self.chinese)
        self.has_vectors = "vectors" in arrays
        if self.has_vectors:
            self.vectors, self._sketches, self._centre = arrays["vectors"], arrays["sketches"], arrays["centre"]
            self.marks, self.mark_starts = arrays["marks"], arrays["mark_starts"]

    def entry(self, number: int) -> Entry:
        start, end = self._record_starts[number : number + 2]
        text, headings, questions = json.loads(self._records[start:end].tobytes().decode())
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


def rarity(holders: NDArray[np.integer], passages: int) -> NDArray[np.float32]:
    """Of terms that so many passages hold. It is 1 for a term of one passage, or of none."""
    among = passages + _UNSEEN_PASSAGES + 1
    found: NDArray[np.float32] = (np.log(among / (np.maximum(holders, 1) + 0.5)) / np.log(among / 1.5)).astype(
        np.float32
    )
    return found


def in_8_bits(vectors: NDArray[np.floating]) -> NDArray[np.int8]:
    """Each row is scaled to fill them: only its direction matters."""
    steps: NDArray[np.int8] = np.rint(vectors * 127 / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    return steps


def unit_length(rows: NDArray[Any]) -> NDArray[np.float32]:
    rows = rows.astype(np.float32)
    found: NDArray[np.float32] = rows / np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]
    return found


def _spans(entries: Sequence[Entry]) -> dict[str, list[int]]:
    spans: dict[str, list[int]] = {}
    for number, entry in enumerate(entries):
        spans.setdefault(entry.source, [number, 0])[1] = number + 1
    return spans


def _arrays(entries: Sequence[Entry], encoded: Encoded | None, synonyms: Glossary | None) -> dict[str, NDArray[Any]]:
    records = [json.dumps(astuple(entry)[1:4], ensure_ascii=False).encode(errors="replace") for entry in entries]
    arrays: dict[str, NDArray[Any]] = {
        "records": np.frombuffer(b"".join(records), np.uint8),
        "record_starts": _starts(map(len, records)),
        "unit_starts": _starts(len(entry.units) for entry in entries),
        "chinese": np.array([is_chinese(f"{entry.title} {entry.text}") for entry in entries]),
        **_postings(entries, synonyms),
    }
    if encoded:
        arrays |= {"marks": encoded.marks, "mark_starts": encoded.mark_starts.astype(np.int32)}
        arrays |= {"vectors": encoded.vectors, **_sketches(encoded.vectors, arrays["unit_starts"])}
    return arrays


def _starts(lengths: Iterable[int]) -> NDArray[np.int32]:
    return np.cumsum([0, *lengths], dtype=np.int32)


def _keys(found: Iterable[str]) -> NDArray[np.uint64]:
    digests = (hashlib.blake2b(term.encode(errors="replace"), digest_size=8).digest() for term in found)
    return np.frombuffer(b"".join(digests), "<u8")


def _postings(entries: Sequence[Entry], synonyms: Glossary | None) -> dict[str, NDArray[Any]]:
    """For each term: the passages that hold it, its BM25 weight in each, and which of its units and title hold it."""
    numbers: dict[str, int] = {}
    which, times, places, sizes, lengths = array("I"), array("I"), array("I"), [], []
    for entry in entries:
        counts, bits = _tally(entry, synonyms)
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
    weights = np.array([worth(term) for term in numbers]) * rarity(np.bincount(ranked), len(entries))[ranks]
    titled = np.flatnonzero(np.asarray(places) >= IN_TITLE)
    title_weights = np.bincount(holders[titled], weights[np.asarray(which)[titled]], len(entries))
    return {
        "title_weights": title_weights.astype(np.float32),
        "keys": keys,
        "key_starts": _starts(np.bincount(ranked)),
        "holders": holders[order],
        "strengths": strengths[order],
        "places": np.asarray(places)[order],
    }


def _tally(entry: Entry, synonyms: Glossary | None) -> tuple[Counter[str], Counter[str]]:
    """A heading belongs to every unit under it, and it counts twice, as a question does."""
    counts = Counter(
        [*terms("\n".join([*entry.headings, *entry.questions[:1]]), synonyms), *map(whole, entry.questions)]
    )
    title = terms(entry.title, synonyms)
    counts.update(title if not entry.questions else ())
    bits = Counter(dict.fromkeys(counts, IN_TITLE - 1) | dict.fromkeys(title, 2 * IN_TITLE - 1))
    for place, unit in enumerate([*entry.statements, *entry.questions]):
        counts.update(found := terms(unit, synonyms))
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
