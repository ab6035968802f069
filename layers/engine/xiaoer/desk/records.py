"""What only staff see: the record of who did what to a conversation, and their saved replies."""

from typing import Literal

from pydantic import BaseModel

from xiaoer.base.formats import Since

Act = Literal[
    "replied",
    "noted",
    "took_over",
    "handed_back",
    "opened",
    "closed",
    "assigned",
    "settled",
    "sent_again",
    "approved",
    "declined",
]


class Actor(BaseModel):
    """The shared staff key and the API key have only a role."""

    role: str = "shop"
    id: str | None = None
    name: str | None = None


@Since(2)
class Record(BaseModel):
    at: float
    by: Actor
    act: Act
    text: str = ""  # a note, or the name of the assignee


@Since(2)
class SavedReply(BaseModel):
    title: str
    text: str
