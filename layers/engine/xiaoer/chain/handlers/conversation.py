from collections.abc import Callable
from dataclasses import dataclass

from xiaoer.chain.context import ChatContext, Contribution
from xiaoer.chain.stages import Handler
from xiaoer.dialogue.state import DialogueState


@dataclass(frozen=True)
class Conversation(Handler):
    """Reads what the conversation was last about. Only the turn writes."""

    order = 5
    required = False
    committed_state: Callable[[str], DialogueState | None]

    def handle(self, context: ChatContext) -> Contribution | None:
        state = self.committed_state(context.conversation_id)
        if state is None or state.session is None or state.session.id != context.session_id:
            return None
        focus = state.focused_object.model_dump() if state.focused_object else None
        return Contribution(metadata={"focused_object": focus, "task": state.open_task and state.open_task.flow})
