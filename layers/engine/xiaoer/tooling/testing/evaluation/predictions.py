"""What the shipped planner and validator make of a message that opens a conversation. No flow or action runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from xiaoer.base import clock
from xiaoer.bootstrap import classifier
from xiaoer.dialogue.clarify import MAX_GUESSES
from xiaoer.dialogue.engine import DialogueEngine
from xiaoer.dialogue.messages import UserMessage
from xiaoer.dialogue.state import DialogueState
from xiaoer.language.utterance import masked
from xiaoer.nlp.classifier import Classifier
from xiaoer.planning.labels import is_own
from xiaoer.tooling.local.offline.bot import offline


@dataclass(frozen=True)
class Prediction:
    text: str
    predicted: str | None  # the flow or intent acted on
    best: str | None  # the likeliest of the bot's own, however unlikely
    confidence: float
    offered: list[str]  # what the bot asks about instead of acting


@contextmanager
def predictor(build: Path) -> Iterator[Callable[[str], Prediction]]:
    with offline(build, models=True) as bot:
        yield partial(_predict, bot.engine, classifier())


def _predict(engine: DialogueEngine, classifier: Classifier, text: str) -> Prediction:
    message = UserMessage(sender_id="eval", message_id="eval", text=text, received_at=clock.now())
    context = engine.begin_turn(DialogueState(sender_id="eval"), message)
    plans = engine.answering.planner.plan(context)
    plan = next((each for each in reversed(plans) if each.targets), plans[-1])
    context.state.focused_object = engine.answering.validator.named_object(context, plan)
    doubt = engine.answering.validator.check(context, plan)
    chosen = [name for name in plan.targets if name in engine.answering.validator.abilities.named]
    offered = list(doubt.candidates)[:MAX_GUESSES] if doubt else []
    if chosen:
        return Prediction(text, None if doubt else chosen[-1], chosen[-1], plan.confidence, offered)
    best = next((guess for guess in classifier.rank(masked(text), len(classifier.labels)) if is_own(guess.label)), None)
    return Prediction(text, None, best.label if best else None, best.confidence if best else 0, offered)
