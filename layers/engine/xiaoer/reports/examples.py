"""What leads from a figure to conversations. Each is kept with its conversation, and expires or is erased with it."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime

from pydantic import BaseModel, Field

from xiaoer.base.text import bare, clip
from xiaoer.dialogue.turns import Turn

_TEXT_BYTES = 300
_ALIKE = 0.5  # the share of two questions' telling words that both have; a guess
_WORDINGS = 8


class Example(BaseModel):
    at: int
    figures: list[str] = []  # the names of the counts that it is an example of
    text: str = ""  # a question that went unanswered, or a rating's comment
    score: int | None = None


class ExampleView(BaseModel):
    conversation_id: str
    at: datetime
    text: str
    score: int | None

    @classmethod
    def of(cls, conversation_id: str, example: Example) -> "ExampleView":
        at = datetime.fromtimestamp(example.at, UTC)
        return cls(conversation_id=conversation_id, at=at, text=example.text, score=example.score)


class Unanswered(BaseModel):
    count: int
    questions: list[str] = Field(description="Its wordings, commonest first")
    conversation_id: str = Field(description="The latest in which it was asked")
    answer_id: str | None = Field(None, description="The live answer that has it now")


def miss_in(turn: Turn) -> Example | None:
    """A bad answer to a flow's question is no request to learn, and may be personal."""
    text = (turn.input and turn.input.text) or ""
    is_miss = turn.missed and turn.track != "task" and "declined" not in turn.trace and bare(text)
    return Example(at=int(turn.at), text=clip(" ".join(text.split()), _TEXT_BYTES)) if is_miss else None


def grouped(misses: Iterable[ExampleView]) -> list[Unanswered]:
    """Largest first. Each group is a wording and those like it, so no chain of neighbours joins unlike ones."""
    from xiaoer.language.terms import is_filler, terms, worth

    latest: dict[str, ExampleView] = {}
    times: Counter[str] = Counter()
    for miss in misses:  # newest first
        latest.setdefault(bare(miss.text), miss)
        times[bare(miss.text)] += 1
    groups: list[tuple[Unanswered, float]] = []
    holding: dict[str, list[int]] = {}
    for key, count in times.most_common():
        telling = {term: worth(term) for term in terms(latest[key].text) if not is_filler(term)}
        shared: dict[int, float] = {}
        for term, weight in telling.items():
            for place in holding.get(term, ()):
                shared[place] = shared.get(place, 0) + weight
        size = sum(telling.values())
        alike = {place: both / (size + groups[place][1] - both) for place, both in shared.items()}
        if alike and alike[nearest := max(alike, key=alike.__getitem__)] >= _ALIKE:
            group = groups[nearest][0]
            group.count, group.questions = group.count + count, [*group.questions, latest[key].text][:_WORDINGS]
        else:
            for term in telling:
                holding.setdefault(term, []).append(len(groups))
            first = Unanswered(count=count, questions=[latest[key].text], conversation_id=latest[key].conversation_id)
            groups.append((first, size))
    return sorted((group for group, _ in groups), key=lambda group: -group.count)
