"""
Cuts text into an encoder's word pieces. `tokenizers` normalises and spells it; the letters are joined here, over a
sorted list, because the library's own index of 100,000 pieces takes a quarter of a cold start and 100 MiB.
"""

import json
import math
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SPELLER, VOCABULARY, LIKELIHOODS = "speller.json", "vocabulary.json", "likelihoods.npy"


class WordPieces:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._speller = Tokenizer.from_file(str(folder / SPELLER)).compile()
        vocabulary = json.loads((folder / VOCABULARY).read_bytes())
        self._letters: list[str] = vocabulary["letters"]  # by the speller's ids
        self._pieces: list[str] = vocabulary["pieces"]  # sorted; a piece's place is its id
        self._likelihoods = np.load(folder / LIKELIHOODS) if (folder / LIKELIHOODS).exists() else None

    def ids(self, text: str) -> list[int]:
        letters = self._speller.encode(text, add_special_tokens=False, encode_special_tokens=True).ids
        spelt = "".join(self._letters[letter] for letter in letters)
        return self._longest_first(spelt) if self._likelihoods is None else self._likeliest(spelt)

    def surprises(self, ids: list[int]) -> NDArray[np.floating] | None:
        """Minus the log-likelihood of each piece in ordinary text, if the tokenizer knows it."""
        return None if self._likelihoods is None else -self._likelihoods[ids]

    def _longest_first(self, text: str) -> list[int]:
        """WordPiece's rule."""
        found, start = [], 0
        while start < len(text):
            start, piece = max(self._starting_at(text, start))
            found.append(piece)
        return found

    def _likeliest(self, text: str) -> list[int]:
        """Unigram's rule."""
        assert self._likelihoods is not None
        best = [(0.0, 0, 0), *[(-math.inf, 0, 0)] * len(text)]  # up to each place: likelihood, last start, last piece
        for start in range(len(text)):
            for end, piece in self._starting_at(text, start):
                likelihood = best[start][0] + self._likelihoods.item(piece)
                if likelihood > best[end][0]:
                    best[end] = likelihood, start, piece
        found, end = [], len(text)
        while end:
            _, end, piece = best[end]
            found.append(piece)
        return found[::-1]

    def _starting_at(self, text: str, start: int) -> Iterator[tuple[int, int]]:
        """Each piece that the text has there, after the place where it ends."""
        place = 0
        for end in range(start + 1, len(text) + 1):
            part = text[start:end]
            place = bisect_left(self._pieces, part, place)
            if place == len(self._pieces) or not self._pieces[place].startswith(part):
                return
            if self._pieces[place] == part:
                yield end, place
