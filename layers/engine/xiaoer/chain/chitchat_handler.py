from dataclasses import dataclass

from xiaoer.dialogue.clarify import ClarifyResponder
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.ports import Voice

KINDS = ("greet", "thanks", "bye", "acknowledge", "how_are_you", "who", "help", "praise", "complain")
_WITH_MENU = ("greet", "help")


@dataclass(frozen=True)
class ChitchatHandler:
    voice: Voice
    clarifier: ClarifyResponder

    def handle(self, context: TurnContext, intent: str) -> None:
        kind = intent if intent in KINDS else "help"
        menu = self.clarifier.menu(context) if kind in _WITH_MENU and not context.state.open_task else []
        self.voice.say(context, f"chitchat_{kind}", menu)
