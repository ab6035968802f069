from dataclasses import dataclass

from xiaoer.base.text import clip
from xiaoer.dialogue import payloads
from xiaoer.dialogue.abilities import Abilities
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import Button
from xiaoer.dialogue.plans import Doubt
from xiaoer.dialogue.ports import Voice
from xiaoer.dialogue.state import SystemQuestion

MAX_GUESSES = 3
MAX_MENU = 6
_HELD_BYTES = 600
_QUOTED_BYTES = 120


@dataclass(eq=False, repr=False)
class ClarifyResponder:
    """Asks, with buttons, instead of guessing."""

    abilities: Abilities
    voice: Voice

    def respond(self, context: TurnContext, doubt: Doubt, asked: SystemQuestion | None) -> None:
        """`asked` is what the bot itself asked last, which it does not ask twice running."""
        state = context.state
        known = [(name, words) for name, words in doubt.candidates.items() if name in self.abilities.named]
        guesses = dict(known[:MAX_GUESSES])
        about_focus = self.abilities.taking(state.focused_object.type) if state.focused_object else []
        match doubt.reason:
            case "several" if guesses:
                self._ask(context, "which_first", guesses)
            case "not_ours":
                self._ask(context, "not_ours", guesses)
            case "missing_object" if guesses:
                self._ask_which_object(context, guesses, asked)
            case "object" if state.focused_object and about_focus:
                about = state.focused_object.id  # held, so that a task already running for another object switches
                held = {name: about if self.abilities.has("flow", name) else "" for name in about_focus[:MAX_MENU]}
                title = next((card.title for card in state.cards if card.object == state.focused_object), "")
                self._ask(context, "what_about_object", held, title=title)
            case "lapsed" if state.lapsed_flow in self.abilities.named:
                self._offer_to_start_again(context, str(state.lapsed_flow))
            case "lapsed" | "out_of_date":
                self.voice.say(context, "out_of_date", self.menu(context) if state.open_task else [])
            case "empty" | "attachment" | "declined" | "language":
                self.voice.say(context, doubt.reason, self.menu(context))
            case "at_a_loss":
                self.voice.say(context, "offer_human", [self.voice.button(context, "human", payloads.HUMAN)])
                state.active_system_flow = SystemQuestion(name="offer_human", accept=payloads.HUMAN)
            case "left_over":
                context.turn.missed = True
                self.voice.say(context, "left_over", words=clip(context.words, _QUOTED_BYTES))
            case "left_out":
                self.voice.say(context, "left_out", words=context.words)
            case _:
                self._own_up(context, doubt, guesses, asked)

    def menu(self, context: TurnContext) -> list[Button]:
        if context.state.open_task:
            return [self.voice.button(context, "continue", payloads.RESUME)]
        flows = [name for name, ability in self.abilities.named.items() if ability.kind == "flow"]
        return [self._button(context, name) for name in flows[:MAX_MENU]]

    def _own_up(
        self, context: TurnContext, doubt: Doubt, guesses: dict[str, str], asked: SystemQuestion | None
    ) -> None:
        context.turn.missed = True
        name = "did_you_mean" if doubt.reason == "unsure" and guesses else "cannot_handle"
        if asked and asked.name == name and (name == "cannot_handle" or asked.held.keys() == guesses.keys()):
            name = "still_lost"
        if name == "did_you_mean":
            self._ask(context, name, guesses)
            return
        buttons = [] if context.state.open_task else [self._button(context, guess) for guess in guesses]
        buttons += [button for button in self.menu(context) if button not in buttons]
        self.voice.say(context, name, buttons[:MAX_GUESSES])
        context.state.active_system_flow = SystemQuestion(name=name, held=_clipped(guesses))

    def _ask_which_object(self, context: TurnContext, guesses: dict[str, str], asked: SystemQuestion | None) -> None:
        needed = min(self.abilities.named[next(iter(guesses))].objects)
        if asked and asked.name == "which_object" and asked.held.keys() == guesses.keys():
            context.turn.missed = True
            self.voice.say(context, "still_lost")
            return
        self.voice.say(context, "which_object", object_type=needed)
        context.state.active_system_flow = SystemQuestion(name="which_object", held=_clipped(guesses))

    def _ask(self, context: TurnContext, name: str, held: dict[str, str], **values: str) -> None:
        buttons = [self._button(context, ability) for ability in held]
        self.voice.say(context, name, buttons, **values)
        accept = buttons[0].payload if len(buttons) == 1 else None
        context.state.active_system_flow = SystemQuestion(name=name, accept=accept, held=_clipped(held))

    def _offer_to_start_again(self, context: TurnContext, flow: str) -> None:
        button = self._button(context, flow)
        self.voice.say(context, "task_lapsed", [button], task=button.title)
        context.state.active_system_flow = SystemQuestion(name="task_lapsed", accept=button.payload)

    def _button(self, context: TurnContext, name: str) -> Button:
        return Button(title=self.abilities.named[name].titles[context.language], payload=payloads.ask_for(name))


def _clipped(held: dict[str, str]) -> dict[str, str]:
    return {name: clip(words, _HELD_BYTES) for name, words in held.items()}
