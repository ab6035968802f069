from typing import Annotated, Any, Literal, cast

from pydantic import BaseModel, Field

from xiaoer.base.formats import Droppable
from xiaoer.dialogue.messages import BotMessage, MessageInput, Send
from xiaoer.dialogue.trace import Trace

Track = Literal["task", "knowledge", "chitchat", "clarify", "human"]


class Turn(BaseModel):
    """One entry of the transcript. Staff and late messages are turns with no input."""

    message_id: str
    at: float
    session_id: str | None = None
    authenticated_id: str | None = None  # another customer's token cannot read it
    author: Literal["bot", "staff"] = "bot"
    staff_id: Annotated[str | None, Droppable()] = None  # with `name`, the writer, if they have a key of their own
    name: Annotated[str | None, Droppable()] = None
    input: MessageInput | None = None
    messages: list[BotMessage] = []
    attachments: Annotated[list[str], Droppable()] = []  # from staff; the customer's are in `input`
    track: Track | None = None
    intent: str | None = None
    missed: bool = False  # the bot did not understand, or did not know
    provisional: bool = False  # its last message is "checking", until the write that it began returns
    details: dict[str, Any] = {}  # the trace, with whatever keys the bot's own code has added
    sends: list[Send] = Field([], exclude=True)
    may_be_of: list[str] = Field([], exclude=True)  # for a guest's turn: everyone who has used the conversation

    @property
    def trace(self) -> Trace:
        return cast(Trace, self.details)

    def is_open_to(self, customer_id: str | None) -> bool:
        """A guest's turns are open to whoever then signs in, unless the guest may have been someone else."""
        if self.authenticated_id is not None:
            return self.authenticated_id == customer_id
        return customer_id is None or all(known == customer_id for known in self.may_be_of)


class ProcessResult(BaseModel):
    sender_id: str
    message_id: str
    messages: list[BotMessage]
    turn: Turn = Field(exclude=True)

    @classmethod
    def of(cls, sender_id: str, turn: Turn) -> "ProcessResult":
        return cls(sender_id=sender_id, message_id=turn.message_id, messages=turn.messages, turn=turn)
