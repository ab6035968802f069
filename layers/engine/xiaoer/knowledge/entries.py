from dataclasses import dataclass
from functools import cached_property

from xiaoer.knowledge.sentences import sentences, size

MAX_UNITS = 31  # of a passage, that are told apart by their words
_SHORTEST = 20
_MOST_STATEMENTS = 16


@dataclass(frozen=True)
class Entry:
    """A passage as it is indexed."""

    source: str
    text: str
    headings: tuple[str, ...] = ()  # outermost first
    questions: tuple[str, ...] = ()  # that the whole text answers
    product: str = ""  # that an FAQ row is about

    @property
    def title(self) -> str:
        return self.questions[0] if self.questions else self.headings[-1] if self.headings else ""

    @cached_property
    def statements(self) -> list[str]:
        """The text's sentences. One too short to mean much, such as "Yes.", is joined to the next."""
        least = max(_SHORTEST, size(self.text) // _MOST_STATEMENTS)
        found = [""]
        for sentence in sentences(self.text):
            if size(found[-1]) >= least:
                found.append("")
            found[-1] += sentence
        return found if size(found[-1]) >= _SHORTEST or len(found) == 1 else [*found[:-2], "".join(found[-2:])]

    @property
    def units(self) -> list[str]:
        """What is embedded, and matched one by one: the statements, then the questions."""
        first, *rest = (statement.strip() for statement in self.statements)
        return [f"{self.title}\n{first}".strip(), *rest, *self.questions]
