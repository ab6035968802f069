"""From a live answer to what the search needs of it. It is encoded once, when it is saved."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from xiaoer.knowledge.entries import Entry
from xiaoer.knowledge.live_answers import SOURCE_PREFIX, Digest, Wording
from xiaoer.knowledge.pieces import pieces_of
from xiaoer.knowledge.store import Encoded, Store, in_8_bits
from xiaoer.language.terms import Glossary

if TYPE_CHECKING:
    from xiaoer.nlp.encoder import Encoder

_OPENING = 160  # characters of an answer that are searched, beside its questions


def digest_of(answer_id: str, wording: Wording, encoder: "Encoder | None") -> Digest:
    opening = wording.answer[:_OPENING]
    digest = Digest(id=answer_id, questions=wording.questions, opening=opening, is_whole=opening == wording.answer)
    if encoder:
        units = _entry(digest).units
        digest.encoder, digest.pieces = encoder.id, [pieces_of(unit, encoder) for unit in units]
        digest.vectors = b64encode(in_8_bits(encoder.encode(units)).tobytes()).decode()
    return digest


def store_of(digests: Sequence[Digest], encoder: "Encoder | None", synonyms: Glossary | None) -> Store:
    """By words alone if a deploy has changed the encoder, as encoding them all again would outlast a turn."""
    entries, encoded = [_entry(digest) for digest in digests], None
    pairs = zip(digests, entries, strict=True)
    if encoder and all(each.encoder == encoder.id and len(each.pieces) == len(entry.units) for each, entry in pairs):
        vectors = np.frombuffer(b"".join(b64decode(digest.vectors) for digest in digests), np.int8)
        encoded = Encoded(vectors.reshape(-1, encoder.dimensions), [unit for each in digests for unit in each.pieces])
    return Store.in_memory(entries, encoded, synonyms)


def _entry(digest: Digest) -> Entry:
    return Entry(SOURCE_PREFIX + digest.id, digest.opening, questions=tuple(digest.questions))
