"""The world may have changed since a question was asked, so the steps that led to a write run again before it."""

from dataclasses import dataclass

from xiaoer.dialogue.tasks import Task, Visit


@dataclass
class Recheck:
    before: Task  # as it stood at the yes
    position: str  # of the question, or of a write that asks none
    language: str
    sections: dict[str, str]  # each with its latest attempt, which must still be the latest at the commit
    visits: dict[str, Visit]
    said: int  # how much the turn held when this began
    sent: int
    steps: int
    has_reworded: bool = False  # a `say` came out differently
    has_said_more: bool = False  # a step spoke that had not

    @property
    def has_notes(self) -> bool:
        """A task that release 1 began has none, and is rechecked from its first question."""
        return any(change.start for change in self.before.trail)

    def upholds_consent(self, *, same_question: bool, same_arguments: bool, is_fresh: bool) -> bool:
        """
        Any difference is put to the customer once. If they agree again, and what they would see is the same, what
        still differs must change at every read, as a quote's token does, and asking a third time would not help.
        A yes that has waited for an approval is not fresh, and allows no difference.
        """
        if not same_question or self.has_said_more:
            return False
        differences = (not same_arguments) + self.has_reworded
        return differences <= (1 if is_fresh and self.before.rechecks else 0)
