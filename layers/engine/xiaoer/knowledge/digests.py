"""From a live answer to what the search needs of it. It is encoded once, when it is saved."""

import math
from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from xiaoer.knowledge.entries import Entry
from xiaoer.knowledge.live_answers import SOURCE_PREFIX, Digest, Wording
from xiaoer.knowledge.pieces import marks_of
from xiaoer.knowledge.store import Encoded, Store, in_8_bits
from xiaoer.language.terms import Glossary

if TYPE_CHECKING:
    from xiaoer.nlp.encoder import Encoder

_OPENING = 160  # characters of an answer that are searched, beside its questions
_MARK_BYTES = 24  # half of a whole mark, as a cold function reads every digest


def digest_of(answer_id: str, wording: Wording, encoder: "Encoder | None") -> Digest:
    opening = wording.answer[:_OPENING]
    digest = Digest(id=answer_id, questions=wording.questions, opening=opening, is_whole=opening == wording.answer)
    if encoder:
        units, digest.encoder = _entry(digest).units, encoder.id
        digest.marks = [b64encode(marks_of(encoder.read(unit))[:, :_MARK_BYTES].tobytes()).decode() for unit in units]
        digest.vectors = b64encode(in_8_bits(encoder.encode(units)).tobytes()).decode()
    return digest


def store_of(digests: Sequence[Digest], encoder: "Encoder | None", synonyms: Glossary | None) -> Store:
    """By words alone if a deploy has changed the encoder, as encoding them all again would outlast a turn."""
    entries, encoded = [_entry(digest) for digest in digests], None
    pairs = zip(digests, entries, strict=True)
    if encoder and all(each.encoder == encoder.id and len(each.marks) == len(entry.units) for each, entry in pairs):
        vectors = np.frombuffer(b"".join(b64decode(digest.vectors) for digest in digests), np.int8)
        units, width = (
            [b64decode(unit) for each in digests for unit in each.marks],
            min(_MARK_BYTES, math.ceil(encoder.dimensions / 8)),
        )
        marks, starts = np.frombuffer(b"".join(units), np.uint8), np.cumsum([0, *map(len, units)]) // width
        encoded = Encoded(vectors.reshape(-1, encoder.dimensions), marks.reshape(-1, width), starts)
    return Store.in_memory(entries, encoded, synonyms)


def _entry(digest: Digest) -> Entry:
    return Entry(SOURCE_PREFIX + digest.id, digest.opening, questions=tuple(digest.questions))
