"""The dialogue engine and its parts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from xiaoer.bootstrap.content import catalogue, classifier, index
from xiaoer.bootstrap.handler_chain import chain
from xiaoer.bootstrap.language_models import models, rephraser
from xiaoer.bootstrap.messaging import outbox, reply_tools
from xiaoer.bootstrap.shop import actions, live_prices
from xiaoer.bootstrap.stack import adapters, attachments, bot, conversations, table, wired

if TYPE_CHECKING:
    from xiaoer.desk.requests import Requests
    from xiaoer.dialogue.answering import Answering
    from xiaoer.dialogue.engine import DialogueEngine
    from xiaoer.dialogue.handoff import HandoffDesk
    from xiaoer.dialogue.plans import TurnPlan
    from xiaoer.flows.handler import TaskHandler
    from xiaoer.flows.voice import SystemVoice
    from xiaoer.planning.planner import Planner
    from xiaoer.planning.situation import Situation


@wired
def voice() -> SystemVoice:
    from xiaoer.flows.voice import SystemVoice

    definition = bot().definition
    return SystemVoice(definition.system_flows, definition.config.name, definition.config)


@wired
def requests_for_staff() -> Requests:
    from xiaoer.desk.hours import Hours
    from xiaoer.desk.requests import Requests
    from xiaoer.desk.summary import Summaries
    from xiaoer.replies.staff import DeskMessenger

    definition, config = bot().definition, bot().definition.config
    return Requests(
        hours=Hours(config.handoff.hours, config.timezone),
        remind_after=config.handoff.remind_after,
        staff_language=config.handoff.language or config.languages[0],
        summaries=Summaries(definition.abilities, voice(), conversations()),
        voice=voice(),
        messenger=DeskMessenger(reply_tools(), config.handoff.notify, config.handoff.mail),
    )


@wired
def handoff_desk() -> HandoffDesk:
    from xiaoer.dialogue.handoff import HandoffDesk

    config = bot().definition.config.handoff
    return HandoffDesk(
        return_after=config.return_after,
        offer_after_failures=config.offer_after_failures,
        voice=voice(),
        requests=requests_for_staff(),
    )


@wired
def tasks() -> TaskHandler:
    from xiaoer.aws.deliveries import Deliveries
    from xiaoer.aws.guesses import Guesses
    from xiaoer.aws.pacing import Pacing
    from xiaoer.aws.sections import Sections
    from xiaoer.aws.stores import PinnedPrograms
    from xiaoer.flows.filling import SlotFiller
    from xiaoer.flows.handler import TaskHandler
    from xiaoer.flows.interpreter import Interpreter
    from xiaoer.flows.parking import Parking
    from xiaoer.flows.program import Programs
    from xiaoer.flows.questions import Questions
    from xiaoer.flows.shop_calls import ShopCalls
    from xiaoer.flows.writes import Writes

    definition, desk = bot().definition, handoff_desk()
    writes = Writes(
        voice(),
        desk,
        Parking(voice(), requests_for_staff()),
        Sections(table()),
        Deliveries(outbox()) if adapters().delivers else None,
        attachments().link_for_shop,
    )
    shop = ShopCalls(actions(), writes, Guesses(Pacing(table())), voice(), desk)
    interpreter = Interpreter(Questions(voice()), shop, reply_tools(), desk, rephraser())
    programs = Programs(definition.flows, definition.config, PinnedPrograms(table()))
    return TaskHandler(programs, interpreter, SlotFiller(voice()), voice(), definition.config)


@wired
def planner() -> Planner:
    from xiaoer.planning.planner import Planner
    from xiaoer.planning.requests import Requests

    definition = bot().definition
    understanding = definition.config.understanding

    def ask_model(situation: Situation) -> Sequence[TurnPlan]:
        from xiaoer.planning.llm_planner import LlmPlanner

        return LlmPlanner(models(), str(understanding.model))(situation)

    return Planner(
        requests=Requests(definition.abilities, tasks(), catalogue),
        classifier=classifier,
        index=index,
        documents={name: intent.documents for name, intent in definition.intents.items() if intent.documents},
        understanding=understanding,
        languages=definition.config.languages,
        model=ask_model if understanding.model else None,
    )


@wired
def answering() -> Answering:
    from xiaoer.chain.chitchat_handler import ChitchatHandler
    from xiaoer.chain.knowledge_handler import KnowledgeHandler
    from xiaoer.chain.product_handler import ProductHandler
    from xiaoer.dialogue.answering import Answering
    from xiaoer.dialogue.clarify import ClarifyResponder
    from xiaoer.dialogue.validator import TurnPlanValidator
    from xiaoer.flows.filling import matter_of

    definition = bot().definition
    products = ProductHandler(catalogue, live_prices(), voice())
    clarifier = ClarifyResponder(definition.abilities, voice())
    return Answering(
        planner=planner(),
        validator=TurnPlanValidator(
            definition.abilities,
            tasks(),
            lambda: classifier().thresholds.act,
            lambda context, task: matter_of(tasks().run_of(context, task)),
        ),
        clarifier=clarifier,
        tasks=tasks(),
        knowledge=KnowledgeHandler(definition.intents, definition.config, actions(), chain, voice(), products),
        chitchat=ChitchatHandler(voice(), clarifier, chain),
        desk=handoff_desk(),
        voice=voice(),
        transcript=conversations(),
    )


@wired
def engine() -> DialogueEngine:
    from xiaoer.base import clock, ids
    from xiaoer.dialogue.engine import DialogueEngine
    from xiaoer.dialogue.sessions import Sessions
    from xiaoer.flows.pending import Pending
    from xiaoer.flows.waking import Waking

    config = bot().definition.config
    return DialogueEngine(
        languages=config.languages,
        now=clock.now,
        new_id=ids.new_id,
        sessions=Sessions(config.session_timeout, ids.new_id),
        answering=answering(),
        tasks=tasks(),
        desk=handoff_desk(),
        approvals=Pending(tasks(), voice()),
        keepers={"person": requests_for_staff(), "approval": Waking(tasks()), "wait": Waking(tasks())},
        voice=voice(),
    )
