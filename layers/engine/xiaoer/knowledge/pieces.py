"""
Matches a question's word pieces with a passage's by the encoder's own table of them, in which "broken" lies near
"damaged" and 破损. A sentence's vector keeps its gist and blurs such details, most of all across languages.
"""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from xiaoer.language.terms import without_filler

if TYPE_CHECKING:
    from xiaoer.nlp.encoder import Encoder

_MOST = 64  # of a question
_UNRELATED, _SAME = 0.2, 0.7  # cosines; guesses, which a wide range of others equalled on XQuAD


def pieces_of(text: str, encoder: "Encoder") -> list[int]:
    return list(dict.fromkeys(encoder._ids(without_filler(text))))


def likeness(question: str, pieces: NDArray[np.integer], encoder: "Encoder") -> NDArray[np.float32]:
    """From 0 to 1, with a row for each piece of the question and a column for each of `pieces`."""
    asked = pieces_of(question, encoder)[:_MOST]
    distinct, places = np.unique(pieces, return_inverse=True)
    cosines = _vectors(np.array(asked, np.intp), encoder) @ _vectors(distinct, encoder).T
    return np.clip((cosines - _UNRELATED) / (_SAME - _UNRELATED), 0, 1).astype(np.float32)[:, places]


def _vectors(pieces: NDArray[np.integer], encoder: "Encoder") -> NDArray[np.float32]:
    packed = encoder._pieces[pieces]
    steps = np.concatenate([packed >> 4, packed & 15], axis=-1).astype(np.float32) - 8
    rows = (steps * encoder._scales[pieces]).reshape(len(pieces), encoder.dimensions)
    found: NDArray[np.float32] = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    return found
