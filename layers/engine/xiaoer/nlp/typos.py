"""Mends a slip of the finger before the encoder sees it: "ordr" breaks into pieces that mean nothing."""

import re
from collections.abc import Callable, Iterable, Iterator

WORD = re.compile(r"(?<![a-z0-9@./])[a-z]{4,20}(?![a-z0-9@/])")


class Typos:
    def __init__(self, words: Iterable[str], is_word: Callable[[str], bool]) -> None:
        """`words` are the examples', commonest first. `is_word` knows the language's others."""
        self._known = dict.fromkeys(words)
        self._is_word = is_word
        self._meant: dict[str, str] = {}
        for word in self._known:
            for key in _with_a_letter_less(word):
                self._meant.setdefault(key, word)

    def mended(self, folded: str) -> str:
        return WORD.sub(lambda match: self._mended_word(match[0]), folded)

    def _mended_word(self, word: str) -> str:
        """Two words one slip apart become the same when each loses at most a letter."""
        if word in self._known:
            return word
        near = (self._meant.get(key) for key in _with_a_letter_less(word))
        meant = next((each for each in near if each and each[0] == word[0]), None)
        return meant if meant and not self._is_word(word) else word


def _with_a_letter_less(word: str) -> Iterator[str]:
    yield word
    yield from (word[:place] + word[place + 1 :] for place in range(len(word)))
