"""What the bot has learnt and what the shop has published."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xiaoer.bootstrap.stack import adapters, bot, files, table, wired

if TYPE_CHECKING:
    from xiaoer.aws.answers import AnswerShelf
    from xiaoer.knowledge.index import Index
    from xiaoer.knowledge.live import LiveAnswers
    from xiaoer.nlp.classifier import Classifier
    from xiaoer.nlp.encoder import Encoder
    from xiaoer.products.catalogue import Catalogue
    from xiaoer.service.shop_data import ShopData


@wired
def encoder() -> Encoder | None:
    from xiaoer.nlp.encoder import Encoder

    return Encoder.of_bot(bot().folder)


@wired
def classifier() -> Classifier:
    from xiaoer.nlp.classifier import Classifier

    return Classifier(bot().folder, encoder())


@wired
def shop_data() -> ShopData:
    from xiaoer.aws.published import Published
    from xiaoer.service.shop_data import ShopData

    published = Published(table(), files()) if adapters().files else None
    return ShopData(bot().folder, published, encoder, live_answers(), classifier)


def index() -> Index:
    return shop_data().index()


def catalogue() -> Catalogue | None:
    return shop_data().catalogue()


@wired
def answer_shelf() -> AnswerShelf:
    from xiaoer.aws.answers import AnswerShelf

    return AnswerShelf(table())


@wired
def live_answers() -> LiveAnswers:
    from xiaoer.knowledge.live import LiveAnswers

    return LiveAnswers(answer_shelf())
