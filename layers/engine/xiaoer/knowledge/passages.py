from dataclasses import dataclass

from pydantic import BaseModel

FOLDER = "index"  # in a compiled bot that has any passage


class Passage(BaseModel):
    """
    A piece of a document, which an answer can quote and cite. The search finds them, and a handler can add its own.

    Example:
        Contribution(passages=[Passage(source="notices", title="Holidays", text="We are closed on 1 May.")])
    """

    source: str  # its file, under knowledge/
    title: str = ""
    text: str
    score: float = 0


@dataclass(frozen=True)
class Retrieval:
    answered: bool
    passages: list[Passage]  # best first
    answer: str = ""  # what to reply with no model: the part of the best passage that answers
    odds: float = 0  # the log-odds that it does
    by_matters: bool = False  # the search knew what the question and the files' passages are about
