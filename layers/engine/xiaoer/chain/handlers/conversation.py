from collections.abc import Callable
from dataclasses import dataclass

from xiaoer.chain.context import ChatContext, Contribution
from xiaoer.chain.stages import Handler
from xiaoer.dialogue.state import DialogueState


@dataclass
class Conversation(Handler):
    """Reads what the conversation was in the middle of. Only the turn writes."""

    order = 5
    required = False
    timeout = 3
    committed_state: Callable[[str], DialogueState | None]

    def handle(self, context: ChatContext) -> Contribution | None:
        state = self.committed_state(context.conversation_id)
        if state is None or state.session is None or state.session.id != context.session_id:
            return None
        task, channel = state.open_task and state.open_task.flow, state.origin and state.origin.channel
        return Contribution(metadata={"task": task, "channel": channel})
