from dataclasses import dataclass

from xiaoer.base.text import clip
from xiaoer.chain.context import ChatContext, Contribution
from xiaoer.chain.stages import Handler
from xiaoer.dialogue.ports import Transcript

_TURNS = 10
_MESSAGE_BYTES = 1000


@dataclass(frozen=True)
class ContextCollector(Handler):
    order = 40
    parallel = True
    required = False
    transcript: Transcript

    def handle(self, context: ChatContext) -> Contribution:
        said = []
        for turn in self.transcript.latest(context.conversation_id, _TURNS):
            if turn.session_id == context.session_id:
                said.append(("user", turn.input.text if turn.input else None))
                said.append(("assistant", "\n".join(message.text for message in turn.messages)))
        return Contribution(
            messages=[{"role": role, "content": clip(text, _MESSAGE_BYTES)} for role, text in said if text]
        )
