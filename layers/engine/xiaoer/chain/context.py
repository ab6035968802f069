"""What the stages share. It is plain data, because it crosses Step Functions."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from xiaoer.dialogue.messages import ObjectRef
from xiaoer.knowledge.index import Passage, Retrieval


class ChainRequest(BaseModel):
    agent_id: str
    conversation_id: str
    message_id: str = ""
    user_id: str | None = None
    session_id: str | None = None
    language: str
    question: str
    purpose: Literal["answer", "chitchat"] = "answer"
    documents: list[str] = []
    focused_object: ObjectRef | None = None
    has_model: bool = False
    retrieval: Retrieval | None = None  # if the planner has already searched the files

    @property
    def can_use_tools(self) -> bool:
        return self.has_model and self.purpose == "answer"


class Said(BaseModel):
    role: Literal["user", "assistant"]
    content: str


class ToolOffer(BaseModel):
    """A tool as a stage offers it. LlmCall runs it, in the function that holds the turn."""

    kind: Literal["mcp", "skill", "search", "memory"]
    name: str
    description: str = ""
    parameters: dict[str, Any]
    server: str = ""
    remote_name: str = ""


class Contribution(BaseModel):
    """
    What a handler adds to an answer. Handlers never change the context themselves, so their timing cannot matter.

    Example:
        Contribution(system_prompt="Give no legal advice.")  # for the model
        Contribution(reply="Please ask our staff.")  # this is the answer, and the chain stops
    """

    model_config = ConfigDict(extra="forbid")

    agent_config: dict[str, Any] = {}
    system_prompt: str = ""
    messages: list[Said] = []
    tools: list[ToolOffer] = []
    model_parameters: dict[str, Any] = {}
    passages: list[Passage] = []
    metadata: dict[str, Any] = {}
    notes: list[str] = []  # for the trace
    reply: str | None = None  # stops the chain, and is the answer


class ChatContext(ChainRequest, Contribution):
    """
    What a handler is given: the customer's question, and all that earlier handlers contributed. It is a copy.

    Example:
        class Brief(Handler):
            order = 60

            def handle(self, context: ChatContext) -> Contribution | None:
                return Contribution(system_prompt="Answer in one sentence.") if context.passages else None
    """

    @classmethod
    def gather(cls, request: ChainRequest, contributions: Iterable[Contribution]) -> "ChatContext":
        context = cls(**dict(request))
        for part in contributions:
            context.agent_config = {**context.agent_config, **part.agent_config}
            context.system_prompt = "\n\n".join(filter(None, (context.system_prompt, part.system_prompt)))
            context.messages += part.messages
            context.tools += part.tools
            context.model_parameters = {**context.model_parameters, **part.model_parameters}
            context.passages += part.passages
            context.metadata = {**context.metadata, **part.metadata}
            context.reply = context.reply or part.reply
        return context.model_copy(deep=True)
