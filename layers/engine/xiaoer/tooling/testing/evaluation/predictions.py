"""What the shipped planner and validator make of a message that opens a conversation. No flow or action runs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from xiaoer.base import clock
from xiaoer.bootstrap import classifier
from xiaoer.dialogue.abilities import UNDECLARED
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
    topic: str | None = None  # acted on
    offered_topics: Sequence[str] = ()

    def against(self, labels: Sequence[str]) -> tuple[str | None, "Prediction"]:
        """A row to score: the label that suits it best, and itself in that label's terms, of flows or of topics."""
        offered = [*self.offered, *self.offered_topics]
        label = next(
            (each for each in (self.predicted, self.topic, *offered) if each in labels), next(iter(labels), None)
        )
        acted = self.topic if label == self.topic and label else self.predicted or self.topic
        return label, replace(
            self, predicted=acted, best=acted or self.best or next(iter(self.offered_topics), None), offered=offered
        )


@contextmanager
def predictor(build: Path) -> Iterator[Callable[[str], Prediction]]:
    with offline(build, models=True) as bot:
        yield partial(_predict, bot.engine, classifier())


def _predict(engine: DialogueEngine, classifier: Classifier, text: str) -> Prediction:
    message = UserMessage(sender_id="eval", message_id="eval", text=text, received_at=clock.now())
    context = engine.begin_turn(DialogueState(sender_id="eval"), message)
    plans = engine.answering.planner.plan(context)
    likely = [*(each for each in reversed(plans) if each.commands), *(each for each in plans if each.targets)]
    plan = next(iter(likely), plans[-1])
    context.state.focused_object = engine.answering.validator.named_object(context, plan)
    doubt = engine.answering.validator.check(context, plan)
    chosen = [name for name in plan.targets if name in engine.answering.validator.abilities.named]
    chosen = [name for name in chosen if not name.startswith(UNDECLARED)]
    offered = list(doubt.candidates)[:MAX_GUESSES] if doubt else []
    topics = engine.answering.validator.topics_of(plan, doubt)
    if chosen:
        return Prediction(text, None if doubt else chosen[-1], chosen[-1], plan.confidence, offered, *topics)
    best = next((guess for guess in classifier.rank(masked(text), len(classifier.labels)) if is_own(guess.label)), None)
    return Prediction(text, None, best.label if best else None, best.confidence if best else 0, offered, *topics)
