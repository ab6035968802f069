"""What customers send and what they get back."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from xiaoer.base.formats import Droppable

MAX_TEXT = 4000
MAX_ID = 128
Id = Annotated[str, Field(min_length=1, max_length=MAX_ID, pattern=r"^[^\x00-\x1f\x7f]+$")]

ATTACHMENT_ID = r"^[0-9a-f]{24}\.(jpg|png|webp|heic|pdf)$"
MAX_ATTACHMENTS = 5
AttachmentIds = Annotated[list[Annotated[str, Field(pattern=ATTACHMENT_ID)]], Field(max_length=MAX_ATTACHMENTS)]


class ObjectRef(BaseModel):
    """Which order or product. Only the type and id are read: a card's other fields come from the client."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    type: Id
    id: Id


class Button(BaseModel):
    title: str
    payload: str


class Card(BaseModel):
    title: str
    content: str = ""
    image: str | None = None
    url: str | None = None
    object: ObjectRef | None = Field(None, description="Send this as a message's `object` when the card is clicked")
    buttons: list[Button] = []


class Source(BaseModel):
    source: str
    title: str = ""


class BotMessage(BaseModel):
    text: str = ""
    buttons: list[Button] = []
    card: Card | None = None
    sources: list[Source] = []


class Unread(BaseModel):
    """Something that came with a message and that the bot cannot read. It is named so that staff can ask for it."""

    kind: str = Field(description="picture, voice, video, sticker, file, location, contact, or the platform's own word")
    detail: str = Field("", description="Such as a location's address, a contact's number or a file's name")


class MessageContent(BaseModel):
    text: Annotated[str, Field(min_length=1, max_length=MAX_TEXT)] | None = None
    object: ObjectRef | None = None
    payload: Annotated[str, Field(min_length=1, max_length=MAX_TEXT)] | None = None
    attachments: Annotated[AttachmentIds | None, Droppable()] = None
    viewing: Annotated[ObjectRef | None, Droppable()] = Field(
        None, description='What the customer is looking at, which "this" then means. It changes no task'
    )
    agent: Id | None = None
    in_reply_to: Id | None = None
    language: Id | None = Field(None, description="The language to answer in until the customer's words show one")


class MessageInput(MessageContent):
    """A message as its turn keeps it, with what only a chat platform can tell."""

    unread: Annotated[list[Unread] | None, Droppable()] = None
    via: Annotated[Literal["edit", "link"] | None, Droppable()] = Field(
        None, description="The text is an edit of an earlier message, or came in a link. Neither is a consent"
    )


class MessageBody(MessageContent):
    """A message as the HTTP API and the `webhook` channel take it."""

    model_config = ConfigDict(extra="forbid")

    sender_id: Id
    message_id: Id | None = None

    @model_validator(mode="after")
    def _has_one_content(self) -> Self:
        if sum(part is not None for part in (self.text or self.attachments or None, self.object, self.payload)) != 1:
            raise ValueError("send exactly one of text, object and payload; attachments go with text, or alone")
        return self


class Origin(BaseModel):
    """The channel that a message came by, and what that channel needs in order to answer."""

    channel: str
    address: dict[str, Any] = {}
    numbered_buttons: bool = False  # it shows buttons as a numbered list, so "1" is a press
    # Each send is billed or rationed, so a turn's messages go as one: all, or those that have no choices.
    joins: Annotated[Literal["all", "plain"] | None, Droppable()] = None


class UserMessage(MessageInput):
    """A message that has been authenticated. With no text, object or payload it is a picture, a voice note or such."""

    sender_id: str  # the conversation's id
    message_id: str
    received_at: float
    customer_id: str | None = None
    origin: Origin | None = None
    handles: list[str] = []  # for each of `unread`, what its platform will give the file for; else empty

    def as_input(self) -> MessageInput:
        return MessageInput(**{name: getattr(self, name) for name in MessageInput.model_fields})


class Send(BaseModel):
    """Something that leaves the stack once the turn is committed: a message, or a reply tool's parameters."""

    channel: str
    message: BotMessage | None = None
    parameters: dict[str, Any] = {}
    address: dict[str, Any] = {}
    tool: str | None = None
    source: str = "turn"
