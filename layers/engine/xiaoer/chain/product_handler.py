"""Answers from the catalogue: its facts in the bot's phrases, with live prices and stock if the shop gives them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from xiaoer.actions.calls import Call
from xiaoer.actions.config import ActionSet
from xiaoer.actions.runner import ActionRunner
from xiaoer.base.logs import logger
from xiaoer.base.text import clip
from xiaoer.dialogue import answers
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import BotMessage, Button, ObjectRef, Source
from xiaoer.dialogue.plans import CATALOG
from xiaoer.dialogue.ports import Voice
from xiaoer.products.catalogue import Catalogue
from xiaoer.products.view import OBJECT_TYPE, View, view_of

if TYPE_CHECKING:
    from xiaoer.products.answers import Answer
    from xiaoer.products.product import Product

_LIVE_SECONDS = 4
_PAYLOAD_BYTES = 64


@dataclass(eq=False, repr=False)
class LivePrices:
    action: str | None
    shop: ActionSet
    runner: ActionRunner

    def of(self, context: TurnContext, products: Sequence["Product"], seconds: float) -> Sequence["Product"] | None:
        """None if the shop should have given them, and did not."""
        if self.action is None or not products:
            return products
        from xiaoer.products.live import with_live

        call = Call.to(
            self.shop,
            self.action,
            arguments={"product_ids": [product.id for product in products]},
            conversation_id=context.state.sender_id,
            customer_id=context.state.customer_id,
            language=context.language,
        )
        outcome = self.runner.read(call.during(context), min(seconds, _LIVE_SECONDS))
        context.turn.trace.setdefault("actions", []).append(call.record(outcome))
        try:
            return with_live(products, outcome.result) if outcome.kind == "done" else None
        except ValueError:
            logger.warning("live prices must be a list of {id, price, stock}", extra={"action": self.action})
            return None


@dataclass(eq=False, repr=False)
class ProductHandler:
    catalogue: Callable[[], Catalogue | None]
    live: LivePrices
    voice: Voice

    def handle(self, context: TurnContext, intent: str) -> None:
        catalogue, is_stale = self.catalogue(), False
        if catalogue is None:
            self.voice.say(context, "product_gone")
            return

        def refresh(products: Sequence["Product"]) -> Sequence["Product"]:
            nonlocal is_stale
            live = self.live.of(context, products, context.progress.seconds_left())
            is_stale = is_stale or live is None
            return live or products

        answer = catalogue.answer(*_asked(context, catalogue), context.language, refresh)
        self._say(context, answer.say("not_live") if is_stale and answer.gives_price_or_stock else answer)
        context.turn.missed = context.turn.missed or answer.is_miss
        if answer.focus:
            context.state.focused_object = ObjectRef(type=OBJECT_TYPE, id=answer.focus)
        elif (focus := context.state.focused_object) and focus.type == OBJECT_TYPE and answer.cards:
            context.state.focused_object = None

    def _say(self, context: TurnContext, answer: "Answer") -> None:
        messages = context.turn.messages
        for phrase, values in answer.lines:
            self.voice.say(context, phrase, **values)
        if answer.source:
            messages[-1].sources = [Source(source=answer.source)]
        sold_out = self._phrase(context, "product_sold_out") if answer.cards else ""
        messages += [BotMessage(card=facts.card(variants, sold_out)) for facts, variants in answer.cards]
        buttons = [
            Button(title=words, payload=words) for words in answer.searches if clip(words, _PAYLOAD_BYTES) == words
        ]
        if answer.has_more:
            words = self._phrase(context, "button_more_products")
            buttons.append(Button(title=words, payload=self._phrase(context, "product_ask_for_more")))
        messages[-1].buttons += buttons

    def _phrase(self, context: TurnContext, name: str) -> str:
        aside = replace(context, turn=context.turn.model_copy(update={"messages": []}))
        self.voice.say(aside, name)
        return " ".join(message.text for message in aside.turn.messages)


def _asked(context: TurnContext, catalogue: Catalogue) -> tuple[str, View]:
    """A card that is picked after "which product?" brings back the question that was waiting for it."""
    message, view = context.message, view_of(context.state)
    option = answers.picked_option(context.state, message.text) if message and message.text else None
    card = (message and message.object) or (option and option.object)
    if not card:
        return context.words, view
    was_asked = view.said and context.state.recent[-1].user and context.state.recent[-1].intent == CATALOG
    is_waiting = was_asked and catalogue.read(view.said[-1], replace(view, said=())).act == "which"
    return view.said[-1] if is_waiting else "", View(view.shown, card.id)
