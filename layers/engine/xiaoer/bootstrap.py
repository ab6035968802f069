"""
The wiring. Each object is built on first use and kept while the function is warm.

Each builder imports what it needs, so a function loads only what it runs: `webhook` no numpy, FastAPI or Jinja, a
button no classifier, and a task neither the chain nor the models.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from xiaoer.aws.files import Files, NoBucket
from xiaoer.aws.queues import Queue
from xiaoer.aws.secret import StackSecret
from xiaoer.aws.stores import CustomerStore
from xiaoer.aws.table import Table
from xiaoer.base.secrets import Secrets
from xiaoer.bot.compiled import CompiledBot

if TYPE_CHECKING:
    from xiaoer.actions.calls import Caller
    from xiaoer.actions.python import PythonCaller
    from xiaoer.actions.runner import ActionRunner
    from xiaoer.aws.answers import AnswerShelf
    from xiaoer.aws.conversations import Conversations
    from xiaoer.aws.outbox import Outbox
    from xiaoer.aws.reports import Reports
    from xiaoer.aws.roster import Roster, SavedReplies
    from xiaoer.chain.product_handler import LivePrices
    from xiaoer.chain.runner import Chain
    from xiaoer.chain.stages import Handler, StageRunner
    from xiaoer.chain.tools.toolbox import ToolSources
    from xiaoer.channels.registry import Channels
    from xiaoer.desk.requests import Requests
    from xiaoer.dialogue.answering import Answering
    from xiaoer.dialogue.context import TurnContext
    from xiaoer.dialogue.engine import DialogueEngine
    from xiaoer.dialogue.handoff import HandoffDesk
    from xiaoer.dialogue.plans import TurnPlan
    from xiaoer.flows.handler import TaskHandler
    from xiaoer.flows.voice import SystemVoice
    from xiaoer.knowledge.index import Index
    from xiaoer.knowledge.live import LiveAnswers
    from xiaoer.llm.advisors import Advisor
    from xiaoer.llm.models import Models
    from xiaoer.nlp.classifier import Classifier
    from xiaoer.nlp.encoder import Encoder
    from xiaoer.planning.planner import Planner
    from xiaoer.planning.situation import Situation
    from xiaoer.products.catalogue import Catalogue
    from xiaoer.replies.tools import ReplyTools
    from xiaoer.service.attachments import Attachments
    from xiaoer.service.committer import Committer
    from xiaoer.service.deliver_replies import Delivery
    from xiaoer.service.doctor import Doctor
    from xiaoer.service.edit_answers import AnswerEditor
    from xiaoer.service.inbox import Inbox
    from xiaoer.service.receive_callback import Intake
    from xiaoer.service.report import Reporter
    from xiaoer.service.send_for_shop import Sending
    from xiaoer.service.shop_data import ShopData
    from xiaoer.service.staff_desk import StaffDesk
    from xiaoer.service.sweep_jobs import SweepJobs
    from xiaoer.service.turns import TurnRunner
    from xiaoer.service.wake_tasks import Wakes


@dataclass(frozen=True, kw_only=True)
class Adapters:
    """All that does I/O. `xiaoer test` gives its own, and so runs the real engine with no stack."""

    bot: Path
    table: Table
    secrets: Secrets
    queue: Callable[[str], Queue]  # by its name in the template's Globals, less the prefix
    workflow_arn: str | None = None  # without one, the stages run in this process
    files: Files | None = None  # the template of release 1 has no bucket
    shop: Caller | None = None  # stands in for every action
    has_sweep_queues: bool = False
    uses_models: bool = True
    counts_usage: bool = True
    delivers: bool = True


Built = TypeVar("Built")
_builders: list[Any] = []
_given: Adapters | None = None


def wired(build: Callable[[], Built]) -> Callable[[], Built]:
    _builders.append(cached := cache(build))
    return cached


def cold_start(given: Adapters | None = None) -> None:
    """Forgets all that was built, as a deployment does. Without adapters, the stack's own are used."""
    global _given
    _given = given
    for builder in _builders:
        builder.cache_clear()


@wired
def adapters() -> Adapters:
    bucket = os.environ.get("XIAOER_BUCKET")
    return _given or Adapters(
        bot=Path(os.environ["XIAOER_BOT"]),
        table=Table(os.environ["XIAOER_TABLE"]),
        secrets=StackSecret(os.environ["XIAOER_SECRET"]),
        queue=lambda name: Queue(os.environ[f"XIAOER_{name}"]),
        has_sweep_queues="XIAOER_SWEEP_IDLE" in os.environ,
        workflow_arn=os.environ.get("XIAOER_WORKFLOW"),
        files=Files(bucket, os.environ.get("XIAOER_BUCKET_URL") or None) if bucket else None,
    )


# What every function has


@wired
def bot() -> CompiledBot:
    return CompiledBot(adapters().bot)


def table() -> Table:
    return adapters().table


def files() -> Files:
    if found := adapters().files:
        return found
    raise NoBucket


def secret(name: str) -> str | None:
    return adapters().secrets(name)


def store_of(owner: str, is_guest: bool = False) -> CustomerStore:
    return CustomerStore(table(), owner, float(bot().setting("keep_history")) if is_guest else None)


@wired
def reports() -> Reports:
    from xiaoer.aws.reports import Reports

    return Reports(table(), bot().setting("timezone"), float(bot().setting("keep_history")))


@wired
def conversations() -> Conversations:
    from xiaoer.aws.conversations import Conversations

    return Conversations(table(), float(bot().setting("keep_history")), reports())


# Channels and replies


@wired
def channels() -> Channels:
    from xiaoer.channels.registry import Channels
    from xiaoer.replies.logs import set_log_level

    set_log_level(bot().reply_settings.replies.log_level)
    return Channels(bot().reply_settings.channels, secret, lambda: bot().extensions)


@wired
def reply_tools() -> ReplyTools:
    from xiaoer.replies.tools import ReplyTools

    return ReplyTools(bot().reply_settings, channels(), bot().setting("name"))


@wired
def outbox() -> Outbox:
    from xiaoer.aws.outbox import Outbox

    return Outbox(table(), float(bot().setting("keep_history")))


def _outbox_queue(family: str) -> Queue:
    return adapters().queue(f"OUTBOX_{family.upper()}")


@wired
def intake() -> Intake:
    from xiaoer.service.receive_callback import Intake

    agents = frozenset({"default", *bot().setting("agents")})
    return Intake(channels(), adapters().queue("INBOX"), agents, _outbox_queue)


@wired
def delivery() -> Delivery:
    from xiaoer.aws.pacing import Pacing
    from xiaoer.service.deliver_replies import Delivery
    from xiaoer.service.queue_replies import Notifier

    notifier = Notifier(channels(), _outbox_queue)
    return Delivery(outbox(), Pacing(table()), channels(), bot().setting("name"), notifier)


# Understanding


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

    return ShopData(bot().folder, Published(table(), files()) if adapters().files else None, encoder, live_answers())


def index() -> Index:
    return shop_data().index()


def catalogue() -> Catalogue | None:
    return shop_data().catalogue()


def live_prices() -> LivePrices:
    from xiaoer.chain.product_handler import LivePrices

    config = bot().definition.config
    return LivePrices(config.catalog.live, config, actions())


@wired
def answer_shelf() -> AnswerShelf:
    from xiaoer.aws.answers import AnswerShelf

    return AnswerShelf(table())


@wired
def live_answers() -> LiveAnswers:
    from xiaoer.knowledge.live import LiveAnswers

    return LiveAnswers(answer_shelf())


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


# The dialogue engine


@wired
def python_actions() -> PythonCaller:
    from xiaoer.actions.python import PythonCaller
    from xiaoer.replies.tools import Replier

    replier = partial(Replier, reply_tools())

    def product(product_id: str, language: str) -> dict[str, Any] | None:
        return found.record(product_id, language) if (found := catalogue()) else None

    return PythonCaller(
        lambda: bot().extensions, store_of, secret, replier, lambda: bot().definition.config, _http(), product
    )


@wired
def _http() -> Caller:
    from xiaoer.actions.http import HttpCaller

    return adapters().shop or HttpCaller(secret)


@wired
def actions() -> ActionRunner:
    from xiaoer.actions.runner import ActionRunner

    return ActionRunner(_http(), adapters().shop or python_actions())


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
    interpreter = Interpreter(Questions(voice()), shop, reply_tools(), desk, _rephraser())
    programs = Programs(definition.flows, definition.config, PinnedPrograms(table()))
    return TaskHandler(programs, interpreter, SlotFiller(voice()), voice(), definition.config)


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


# The handler chain and the models


def _chain_secret(name: str) -> str | None:
    """A bot that runs without models reaches no MCP server or search engine either."""
    return secret(name) if adapters().uses_models else None


@wired
def models() -> Models:
    from xiaoer.llm.models import Models

    return Models(bot().definition.config.models, secret if adapters().uses_models else None, _advisors)


@wired
def chain() -> Chain:
    from xiaoer.aws.workflow import ExpressWorkflow
    from xiaoer.chain.handlers.llm_call import LlmCall
    from xiaoer.chain.in_process import InProcessWorkflow
    from xiaoer.chain.runner import Chain
    from xiaoer.chain.tools.catalogue import CatalogueTool
    from xiaoer.chain.tools.shop_actions import ShopActions
    from xiaoer.chain.tools.toolbox import Toolbox

    config, arn = bot().definition.config, adapters().workflow_arn
    products = CatalogueTool(catalogue, live_prices())
    toolbox = Toolbox(config, _tool_sources(), ShopActions(config, actions()), reply_tools(), products)
    workflow = ExpressWorkflow(arn) if arn else InProcessWorkflow(handlers)
    return Chain(config, handlers, workflow, LlmCall(config, models(), toolbox))


@wired
def stages() -> StageRunner:
    from xiaoer.chain.stages import StageRunner

    return StageRunner(handlers())


@wired
def handlers() -> list[Handler]:
    from xiaoer.chain import custom
    from xiaoer.chain.handlers.context_collector import ContextCollector
    from xiaoer.chain.handlers.conversation import Conversation
    from xiaoer.chain.handlers.init_context import InitContext
    from xiaoer.chain.handlers.mcp import Mcp
    from xiaoer.chain.handlers.model_resolve import ModelResolve
    from xiaoer.chain.handlers.rag import Rag
    from xiaoer.chain.handlers.skill import Skill
    from xiaoer.chain.handlers.system_prompt import SystemPrompt
    from xiaoer.chain.handlers.web_search import WebSearch
    from xiaoer.chain.stages import Handler

    config, tools = bot().definition.config, _tool_sources()
    return [
        InitContext(config),
        Conversation(conversations().state),
        ModelResolve(config),
        SystemPrompt(config, config.name, config.timezone),
        Mcp(config, tools.mcp),
        Skill(config, tools.skills),
        WebSearch(config, tools.search),
        ContextCollector(config, conversations(), tools.memories),
        Rag(index),
        *custom.load(bot().extensions, Handler, _chain_secret),
    ]


def _tool_sources() -> ToolSources:
    from xiaoer.chain.tools.mcp_servers import McpServers
    from xiaoer.chain.tools.memory import Memories
    from xiaoer.chain.tools.search import SearchEngine
    from xiaoer.chain.tools.skills import Skills
    from xiaoer.chain.tools.toolbox import ToolSources

    config = bot().definition.config
    return ToolSources(
        McpServers(config.mcp_servers, _chain_secret),
        Skills(bot().files / "skills"),
        SearchEngine(config.web_search, _chain_secret),
        Memories(store_of),
    )


@wired
def _advisors() -> list[Advisor]:
    from xiaoer.aws.ledger import UsageLedger
    from xiaoer.chain import custom
    from xiaoer.llm.advisors import Advisor
    from xiaoer.llm.advisors.content_filter import ContentFilter
    from xiaoer.llm.advisors.logging import Logging
    from xiaoer.llm.advisors.token_count import TokenCount
    from xiaoer.llm.advisors.trace import Trace

    config = bot().definition.config
    advisors = [
        Logging(),
        Trace(),
        TokenCount(config.models, UsageLedger(table()) if adapters().counts_usage else None, config.timezone),
        ContentFilter(config.content_filter),
        *custom.load(bot().extensions, Advisor, _chain_secret),
    ]
    return sorted(advisors, key=lambda advisor: advisor.order)


def _rephraser() -> Callable[[TurnContext, str], str] | None:
    from xiaoer.chain.config import DEFAULT_AGENT

    config = bot().definition.config
    agent = config.agent(DEFAULT_AGENT)
    model = agent.model or config.understanding.model

    def rephrase(context: TurnContext, text: str) -> str:
        from xiaoer.chain.rephraser import ModelRephraser

        return ModelRephraser(models(), str(model), agent.prompt)(context, text)

    return rephrase if model else None


# The use cases


@wired
def committer() -> Committer:
    from xiaoer.aws.leases import Leases
    from xiaoer.aws.sections import Sections
    from xiaoer.service.committer import Committer
    from xiaoer.service.queue_replies import Notifier

    return Committer(Leases(table()), conversations(), Sections(table()), engine(), Notifier(channels(), _outbox_queue))


@wired
def turns() -> TurnRunner:
    from xiaoer.service.turns import TurnRunner

    return TurnRunner(committer(), bot().definition.config.rate_limit)


@wired
def attachments() -> Attachments:
    from xiaoer.service.attachments import Attachments

    return Attachments(adapters().files, table(), float(bot().setting("keep_history")))


@wired
def roster() -> Roster:
    from xiaoer.aws.roster import Roster

    return Roster(table())


@wired
def staff_desk() -> StaffDesk:
    from xiaoer.service.staff_desk import StaffDesk

    return StaffDesk(committer(), requests_for_staff(), roster(), attachments(), store_of)


@wired
def inbox() -> Inbox:
    from xiaoer.aws.lists import Lists
    from xiaoer.service.inbox import Inbox

    return Inbox(Lists(table()), conversations(), staff_desk)


@wired
def saved_replies() -> SavedReplies:
    from xiaoer.aws.roster import SavedReplies

    return SavedReplies(table())


@wired
def answer_editor() -> AnswerEditor:
    from xiaoer.service.edit_answers import AnswerEditor

    definition, without_model = bot().definition, replace(planner(), model=None)
    flows = (flow.examples for flow in definition.flows.values())
    intents = (intent.examples for intent in definition.intents.values())
    return AnswerEditor(
        shelf=answer_shelf(),
        live=live_answers(),
        encoder=encoder,
        index=index,
        engine=engine,
        plan=without_model.plan,
        examples=[text for examples in (*flows, *intents) for text in examples],
        documents={name: intent.documents for name, intent in definition.intents.items() if intent.documents},
    )


@wired
def reporter() -> Reporter:
    from xiaoer.service.report import Reporter

    return Reporter(reports(), committer, index)


@wired
def sending() -> Sending:
    from xiaoer.service.send_for_shop import Sending

    return Sending(committer(), reply_tools(), channels(), outbox())


@wired
def sweep() -> SweepJobs:
    from xiaoer.aws.due import DueIndex
    from xiaoer.service.sweep import Sweep
    from xiaoer.service.sweep_jobs import SweepJobs, SweepQueues

    queue = adapters().queue
    queues = SweepQueues(queue("SWEEP_URGENT"), queue("SWEEP_IDLE")) if adapters().has_sweep_queues else None
    return SweepJobs(Sweep(committer()), DueIndex(table()), queues)


@wired
def doctor() -> Doctor:
    from xiaoer.service.doctor import Doctor

    return Doctor(bot(), secret, table(), chain().workflow, channels())


@wired
def wakes() -> Wakes:
    from xiaoer.aws.receipts import Receipts
    from xiaoer.flows.waking import Waking
    from xiaoer.service.sweep import Sweep
    from xiaoer.service.wake_tasks import Wakes

    return Wakes(committer(), Receipts(table()), Waking(tasks()), Sweep(committer()))
