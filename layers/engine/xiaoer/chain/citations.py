import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from xiaoer.dialogue.messages import Source
from xiaoer.knowledge.index import Passage

MARK = r"[\[【][0-9]{1,2}(?:[,，] ?[0-9]{1,2}){0,9}[\]】]"


@dataclass
class Citations:
    """The model cites by the numbers that it was shown. The customer sees places in the reply's `sources`."""

    offered: list[Source] = field(default_factory=list)
    cited: list[Source] = field(default_factory=list)

    def number(self, passages: Iterable[Passage]) -> str:
        entries = []
        for passage in passages:
            self.offered.append(Source(source=passage.source, title=passage.title))
            entries.append(f"[{len(self.offered)}] {passage.title or passage.source}\n{passage.text}")
        return "\n\n".join(entries)

    def renumber(self, mark: str) -> str:
        """A number that was never offered is dropped: it would point at another source, or at none."""
        if not self.offered:
            return mark
        numbers = [number for number in map(int, re.findall("[0-9]+", mark)) if 1 <= number <= len(self.offered)]
        sources = [self.offered[number - 1] for number in numbers]
        for source in sources:
            if source not in self.cited:
                self.cited.append(source)
        return "".join(dict.fromkeys(f"[{self.cited.index(source) + 1}]" for source in sources))
