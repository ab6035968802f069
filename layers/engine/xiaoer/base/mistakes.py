"""What is wrong with a user's files, said with the file, the line and the mend."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Mistake:
    file: str
    line: int
    problem: str
    mend: str = ""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.problem.rstrip('.')}. {self.mend}".rstrip()


class Mistakes(Exception):
    def __init__(self, *mistakes: Mistake) -> None:
        self.mistakes = sorted(set(mistakes))
        super().__init__("\n".join(map(str, self.mistakes)))


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    names = sorted(known)
    if near := difflib.get_close_matches(name.lower(), names, n=1):
        return f"Did you mean `{near[0]}`?"
    listed = f"Use one of: {', '.join(names)}." if 0 < len(names) <= 16 else ""
    return f"{listed} {otherwise}".strip()
