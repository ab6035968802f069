import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xiaoer.tooling.testing.evaluation.predictions import Prediction

_PAIRS_SHOWN = 10
_OUT_OF_SCOPE = "(out of scope)"


class Share(NamedTuple):
    hits: int
    of: int

    @property
    def percent(self) -> float:
        return 100 * self.hits / self.of if self.of else math.nan

    def __str__(self) -> str:
        return f"{self.percent:5.1f}%  ({self.hits:,} of {self.of:,})" if self.of else "    -"


@dataclass(frozen=True)
class Scores:
    rows: Sequence[tuple[str | None, Prediction]]  # each with its true label, or None if it is out of scope

    @property
    def accuracy(self) -> Share:
        return _share([each.predicted == label for label, each in self.rows if label])

    @property
    def best_guess_accuracy(self) -> Share:
        return _share([each.best == label for label, each in self.rows if label])

    @property
    def reached(self) -> Share:
        return _share([label in (each.predicted, *each.offered) for label, each in self.rows if label])

    @property
    def precision(self) -> Share:
        return _share([each.predicted == label for label, each in self.rows if each.predicted])

    @property
    def out_of_scope_recall(self) -> Share:
        return _share([each.predicted is None for label, each in self.rows if not label])

    @property
    def mcc(self) -> float:
        """Matthews correlation, with out of scope as one more class."""
        truths, guesses = Counter(label for label, _ in self.rows), Counter(each.predicted for _, each in self.rows)
        count, right = len(self.rows), sum(each.predicted == label for label, each in self.rows)
        by_chance = sum(truths[label] * guesses[label] for label in truths)
        spread = math.prod(count**2 - sum(size**2 for size in side.values()) for side in (truths, guesses))
        return (right * count - by_chance) / math.sqrt(spread) if spread else 0.0

    @property
    def confusions(self) -> Counter[tuple[str, str]]:
        pairs = ((label or _OUT_OF_SCOPE, each.best if label else each.predicted) for label, each in self.rows)
        return Counter((label, guess) for label, guess in pairs if guess and guess != label)

    def report(self) -> Iterator[str]:
        yield f"Messages              {len(self.rows):,}"
        yield f"Accuracy              {self.accuracy}  in scope, and acted on rightly"
        yield f"Best-guess accuracy   {self.best_guess_accuracy}  in scope, and ranked first"
        yield f"With one question     {self.reached}  in scope, and acted on rightly or offered"
        yield f"Precision             {self.precision}  acted on, and rightly"
        yield f"Out-of-scope recall   {self.out_of_scope_recall}  out of scope, and not acted on"
        yield f"MCC                   {self.mcc:.3f}"
        if pairs := self.confusions.most_common(_PAIRS_SHOWN):
            yield "\nMost confused pairs (label -> taken for)"
            yield from (f"{count:5}  {label} -> {guess}" for (label, guess), count in pairs)


def _share(outcomes: Sequence[bool]) -> Share:
    return Share(sum(outcomes), len(outcomes))
