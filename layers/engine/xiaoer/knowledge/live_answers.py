"""An answer that a supervisor typed, which is searched beside the shop's files with no build."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Literal, Protocol

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

from xiaoer.base.text import bare

MAX_ANSWERS = 2000
SOURCE_PREFIX = "live:"  # and its id, where a passage has its file's name
Question = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]


class Wording(BaseModel):
    model_config = ConfigDict(extra="forbid")

    questions: list[Question] = Field(min_length=1, max_length=20, description="Ways in which customers ask it")
    answer: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]

    @field_validator("questions")
    @classmethod
    def _have_words(cls, questions: list[str]) -> list[str]:
        if not all(map(bare, questions)):
            raise ValueError("each question needs a word")
        return list(dict.fromkeys(" ".join(question.split()) for question in questions))

    @field_validator("answer")
    @classmethod
    def _is_text(cls, answer: str) -> str:
        if "\0" in answer:  # no file could hold it, once it is pulled
            raise ValueError("it holds a NUL character")
        return answer.replace("\r\n", "\n").replace("\r", "\n")


class LiveAnswer(Wording):
    id: str
    version: int  # rises with every edit of any answer
    updated_at: datetime
    updated_by: str


class Digest(BaseModel):
    """As much of an answer as the search holds in memory. With no questions, it says that the answer was deleted."""

    id: str
    questions: list[str] = []
    opening: str = ""
    is_whole: bool = False  # the opening is all of the answer
    encoder: str | None = None  # the id of the one that made these two, which have an entry for each unit
    vectors: str = ""  # 8-bit, in base64
    marks: list[str] = []  # in base64


class Taker(BaseModel):
    kind: Literal["flow", "intent", "file", "answer", "other", "nobody"]
    name: str = ""
    text: str = Field("", description="The reply, for a file or a live answer")


class Tried(BaseModel):
    question: str
    now: Taker
    then: Taker = Field(description="Once the draft is saved")


class Trial(BaseModel):
    questions: list[Tried] = Field(description="The draft's own, and any others that were given")
    takes: list[Tried] = Field(description="Questions of flows, intents and other answers that the draft would get")


class Shelf(Protocol):
    def changes(self, after: int) -> Iterator[tuple[int, Digest]]:
        """Each with its version, oldest first."""

    def get(self, answer_id: str) -> LiveAnswer | None: ...
