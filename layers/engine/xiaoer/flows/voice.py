"""The bot's own phrases. Each is a system flow of `say` and `if` steps, which `flows/system_<name>.yaml` replaces."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import BotMessage, Button
from xiaoer.flows.definitions import Flow, If, Say, Step
from xiaoer.flows.run import FlowSettings, built_in_scope
from xiaoer.flows.speech import messages_of
from xiaoer.templating.templates import Scope, evaluate

SYSTEM_PREFIX = "system_"


@dataclass(eq=False, repr=False)
class SystemVoice:
    flows: Mapping[str, Flow]
    bot_name: str
    settings: FlowSettings

    def say(self, context: TurnContext, name: str, buttons: Sequence[Button] = (), /, **values: object) -> None:
        messages = self._messages(context, name, values)
        if buttons:
            messages = messages or [BotMessage()]
            messages[-1].buttons = [*buttons, *messages[-1].buttons]
        context.turn.messages += messages

    def button(self, context: TurnContext, name: str, payload: str) -> Button:
        titles = [message.text for message in self._messages(context, f"button_{name}", {})]
        return Button(title=" ".join(titles) or name, payload=payload)

    def _messages(self, context: TurnContext, name: str, values: Scope) -> list[BotMessage]:
        scope = {**built_in_scope(context, self.settings.locale(context.now)), "bot": self.bot_name, **values}
        return list(_spoken(self.flows[name].steps, context.language, scope))


def _spoken(steps: Sequence[Step], language: str, scope: Scope) -> Iterator[BotMessage]:
    for step in steps:
        if isinstance(step, Say):
            yield from messages_of(step, language, scope)
        elif isinstance(step, If):
            yield from _spoken(step.then if evaluate(step.condition, scope) else step.otherwise, language, scope)
