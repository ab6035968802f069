import re
from collections.abc import Iterator
from dataclasses import dataclass

from xiaoer.base.text import clip
from xiaoer.chain.citations import MARK
from xiaoer.chain.config import ChainSettings
from xiaoer.chain.context import ChatContext, Contribution, Said
from xiaoer.chain.stages import Handler
from xiaoer.chain.tools.memory import OFFERS, Memories
from xiaoer.dialogue.messages import BotMessage
from xiaoer.dialogue.ports import Transcript
from xiaoer.dialogue.turns import Turn
from xiaoer.llm.messages import estimate_tokens

_TURNS = 30


@dataclass
class ContextCollector(Handler):
    """This session's latest turns, and what was remembered in any session."""

    order = 40
    parallel = True
    required = False
    settings: ChainSettings
    transcript: Transcript
    memories: Memories

    def handle(self, context: ChatContext) -> Contribution:
        agent = self.settings.agent(context.agent_id)
        contribution = Contribution(messages=self._history(context, agent.history_tokens))
        if agent.memory and context.has_model:
            contribution.system_prompt, contribution.tools = self.memories.of(context).recall(), list(OFFERS)
        return contribution

    def _history(self, context: ChatContext, budget: int) -> list[Said]:
        """Whole turns, newest first, while they fit. No one message takes over half of the budget."""
        history: list[Said] = []
        longest = max(budget * 2, 8)
        for turn in reversed(self.transcript.latest(context.conversation_id, _TURNS) if budget else []):
            said = [Said(role=each.role, content=clip(each.content, longest)) for each in _said_in(turn)]
            budget -= sum(estimate_tokens(each.content) for each in said)
            if turn.session_id != context.session_id or budget < 0:
                break
            history[:0] = said
        return history


def _said_in(turn: Turn) -> Iterator[Said]:
    if heard := turn.input:
        card = heard.object and f"(sent a card: {heard.object.type} {heard.object.id})"
        yield Said(role="user", content=heard.text or card or "(pressed a button)")
    parts = [part for m in turn.messages for part in (_without_marks(m), m.card and f"(card: {m.card.title})") if part]
    if parts:
        yield Said(role="assistant", content="\n".join(parts))


def _without_marks(message: BotMessage) -> str:
    """They number that answer's sources. Copied into the next, they would cite other passages."""
    return re.sub(f" ?{MARK}", "", message.text) if message.sources else message.text
