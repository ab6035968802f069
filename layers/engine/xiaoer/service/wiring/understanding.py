"""numpy and the model's files load only when a message needs them: a button or a card never does."""

from typing import TYPE_CHECKING

from xiaoer.knowledge.index import Index
from xiaoer.service.wiring.shared import bot, wired

if TYPE_CHECKING:
    from xiaoer.nlp.classifier import Classifier
    from xiaoer.nlp.encoder import Encoder


@wired
def encoder() -> "Encoder | None":
    from xiaoer.nlp.encoder import Encoder

    return Encoder.of_bot(bot().folder)


@wired
def classifier() -> "Classifier":
    from xiaoer.nlp.classifier import Classifier

    return Classifier(bot().folder, encoder())


@wired
def index() -> Index:
    return Index(bot().folder, encoder)
