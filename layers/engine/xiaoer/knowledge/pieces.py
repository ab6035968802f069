"""
Matches a question's word pieces with a passage's, each as the encoder reads it in its sentence, so that "broken" meets
"damaged" and 破损. A sentence's vector keeps its gist and blurs such details, most of all across languages.

A passage's piece is kept as its *mark*: the sign of each number of its vector. A mark that is cut short still works.
"""

import numpy as np
from numpy.typing import NDArray

from xiaoer.nlp.encoder import Encoding

_MOST = 48  # pieces of a question
_GIST = 0.5  # the share of its sentence's mean that is taken from each piece
_UNRELATED, _SAME = 0.3, 0.9  # cosines
_COMMONEST, _USUAL, _RAREST = 4, 10, 14  # surprises: of "the", of a word such as "order", and of a name


def marks_of(encoding: Encoding) -> NDArray[np.uint8]:
    """A row for each piece, and at least one."""
    vectors = _own_meanings(encoding)
    return np.packbits(vectors > 0 if len(vectors) else np.zeros((1, vectors.shape[1]), bool), axis=1)


class Pieces:
    """Of a question."""

    def __init__(self, encoding: Encoding) -> None:
        self._vectors = _own_meanings(encoding)[:_MOST]
        surprises = np.full(len(self._vectors), _USUAL) if encoding.surprises is None else encoding.surprises[:_MOST]
        self.weights = ((surprises.clip(_COMMONEST, _RAREST) - _COMMONEST) / (_USUAL - _COMMONEST)).astype(np.float32)

    def likeness(self, marks: NDArray[np.uint8], starts: NDArray[np.intp]) -> NDArray[np.float32]:
        """From 0 to 1: how near each piece (a row) comes to any mark of each unit (a column)."""
        bits = min(marks.shape[1] * 8, self._vectors.shape[1])
        vectors = self._vectors[:, :bits]
        ones = np.maximum.reduceat(vectors @ np.unpackbits(marks, 1, bits).astype(np.float32).T, starts[:-1], axis=1)
        # A piece has the cosine 1 with its own mark.
        cosines = (2 * ones - vectors.sum(axis=1, keepdims=True)) / (np.abs(vectors).sum(axis=1, keepdims=True) + 1e-9)
        found: NDArray[np.float32] = ((cosines - _UNRELATED) / (_SAME - _UNRELATED)).clip(0, 1)
        return found


def _own_meanings(encoding: Encoding) -> NDArray[np.float32]:
    tokens = encoding.tokens
    found: NDArray[np.float32] = tokens - tokens.sum(axis=0) * np.float32(_GIST / max(len(tokens), 1))
    return found
