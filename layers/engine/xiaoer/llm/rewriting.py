"""Replacing matches in a text that arrives in pieces, with the same result as if it had come whole."""

from collections.abc import Callable
from functools import cached_property

import regex

Replace = Callable[[regex.Match[str]], str]
_LOOK_BEHIND = 32


class Rule:
    def __init__(self, pattern: str) -> None:
        self.pattern = regex.compile(pattern, regex.IGNORECASE)

    @cached_property
    def unfinished(self) -> regex.Pattern[str]:
        """It never matches in full. It matches in part wherever more text could still change the outcome."""
        return regex.compile(rf"(?:{self.pattern.pattern})\Z[\s\S]", regex.IGNORECASE)


class Rewriter:
    """`fold` gives the form that is searched, and must keep each character in its place."""

    def __init__(self, rule: Rule, replace: Replace, fold: Callable[[str], str] = str) -> None:
        self._rule, self._replace, self._fold = rule, replace, fold
        self._passed = self._held = ""

    def feed(self, piece: str, *, last: bool = False) -> str:
        """What is now settled. Only the beginning of a possible match is held back."""
        text, place = self._passed + self._held + piece, len(self._passed)
        folded, out = self._fold(text), []
        while True:
            unfinished = None if last else self._rule.unfinished.search(folded, place, partial=True)
            settled = unfinished.start() if unfinished else len(text)
            for match in self._rule.pattern.finditer(folded, place):
                if match.start() >= settled:
                    break
                replacement = self._replace(match)
                out += [
                    text[place : match.start()],
                    text[slice(*match.span())] if replacement == match[0] else replacement,
                ]
                place = match.end()
            if place <= settled:  # else that beginning lay inside a match, and another may follow it
                break
        self._passed, self._held = text[:settled][-_LOOK_BEHIND:], text[settled:]
        return "".join(out) + text[place:settled]
