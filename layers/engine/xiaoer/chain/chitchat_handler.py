from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from xiaoer.chain.config import DEFAULT_AGENT
from xiaoer.chain.failure import ChainFailed
from xiaoer.dialogue.clarify import ClarifyResponder
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.ports import Voice

if TYPE_CHECKING:
    from xiaoer.chain.runner import Chain

KINDS = ("greet", "thanks", "bye", "acknowledge", "how_are_you", "who", "help", "praise", "complain")
_OPEN = ("small_talk", "how_are_you", "who", "praise")  # a fixed phrase serves the other kinds as well, and at once
_WITH_MENU = ("greet", "help")


@dataclass(eq=False, repr=False)
class ChitchatHandler:
    voice: Voice
    clarifier: ClarifyResponder
    chain: Callable[[], "Chain"]

    def handle(self, context: TurnContext, intent: str) -> None:
        if intent in _OPEN and self._model_chats(context):
            return
        kind = intent if intent in KINDS else "help"
        menu = self.clarifier.menu(context) if kind in _WITH_MENU and not context.state.open_task else []
        self.voice.say(context, f"chitchat_{kind}", menu)

    def _model_chats(self, context: TurnContext) -> bool:
        chain = self.chain()
        if not (context.words and chain.settings.agent(DEFAULT_AGENT).chitchat and chain.has_model(DEFAULT_AGENT)):
            return False
        try:
            answer = chain.answer(context, DEFAULT_AGENT, context.words, purpose="chitchat")
        except ChainFailed:
            return False
        context.turn.messages += answer or []
        return bool(answer)
