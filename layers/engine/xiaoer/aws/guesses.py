"""Wrong tries at `identify`, counted for each value that was tried, whichever conversation tried it."""

from collections.abc import Sequence
from dataclasses import dataclass

from xiaoer.aws.pacing import Pacing
from xiaoer.replies.channel import Rate

_WRONG_TRIES = Rate(sends=10, per=3600)


@dataclass(eq=False, repr=False)
class Guesses:
    pacing: Pacing

    def take(self, names: Sequence[str]) -> bool:
        """A try is counted before it is made, so that many at once cannot pass the limit."""
        for taken, name in enumerate(names):
            if self.pacing.take(f"guess {name}", _WRONG_TRIES):
                self.give_back(names[:taken])
                return False
        return True

    def give_back(self, names: Sequence[str]) -> None:
        for name in names:
            self.pacing.give_back(f"guess {name}")
