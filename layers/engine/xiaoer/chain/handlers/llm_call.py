from dataclasses import dataclass, field

from xiaoer.chain.config import ChainSettings
from xiaoer.chain.context import ChatContext
from xiaoer.chain.tools.toolbox import Toolbox
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import BotMessage
from xiaoer.llm.advisors import Occasion
from xiaoer.llm.messages import Message, ModelFailed, ModelRequest
from xiaoer.llm.models import Models
from xiaoer.llm.tool_loop import ToolLoop

_BROKE_OFF = "The model's answer broke off. Drop what came of it: `done` has the reply."


@dataclass(frozen=True)
class Answer:
    messages: list[BotMessage] | None
    failed: bool = False
    notes: list[str] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class LlmCall:
    """The terminal stage. With no model, or if the model fails, it answers from the best passage."""

    settings: ChainSettings
    models: Models
    toolbox: Toolbox

    def answer(self, turn: TurnContext, context: ChatContext) -> Answer:
        if not self.models.is_on(context.model_parameters.get("model")):
            return Answer(_extract(context))
        from xiaoer.chain.draft import Draft  # it loads `regex`, which a bot with no model never needs

        draft, agent = Draft(turn.progress.emit), self.settings.agent(context.agent_id)
        request, model = _request(context, draft.citations.number(context.passages)), context.model_parameters["model"]
        occasion = Occasion(
            context.purpose, context.conversation_id, turn.turn.details, turn.turn.at, turn.progress.seconds_left
        )
        loop = ToolLoop(
            lambda each: draft.add(self.models.call(model, each, occasion, draft.show)),
            self.toolbox.open(turn, context, draft.citations),
            occasion,
            turn.progress.emit,
            agent.max_rounds,
            agent.max_turn_tokens,
        )
        said_before = len(turn.turn.messages)

        def without_text() -> list[BotMessage] | None:
            return [] if len(turn.turn.messages) > said_before else _extract(context)

        try:
            bound = loop.run(request)
        except ModelFailed as failure:
            if draft.has_shown:
                turn.progress.emit("error", {"detail": _BROKE_OFF})
            return Answer(_extract(context) or without_text(), failed=True, notes=[f"the model failed: {failure}"])
        notes = [f"the tool loop reached its bound on {bound}"] if bound else []
        message = draft.message()
        return Answer([message] if message else without_text(), notes=notes)


def _request(context: ChatContext, passages: str) -> ModelRequest:
    system, question, parameters = context.system_prompt, context.question, context.model_parameters
    if passages:
        system += f"\n\nPassages from the shop's files. Cite each that you use by its number, as in [1].\n{passages}"
    if focus := context.focused_object:  # its id came from the client, so it is no part of the system prompt
        question += f"\n(The customer is looking at: {focus.type} {focus.id})"
    temperature = parameters.get("temperature")
    return ModelRequest(
        system,
        [*(Message(said.role, said.content) for said in context.messages), Message("user", question)],
        temperature=None if temperature is None else float(temperature),
        max_tokens=int(parameters.get("max_tokens", ModelRequest.max_tokens)),
    )


def _extract(context: ChatContext) -> list[BotMessage] | None:
    extract = context.metadata.get("extract")
    return [BotMessage.model_validate(extract)] if extract else None
