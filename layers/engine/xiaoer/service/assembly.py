"""Puts a dialogue engine together. It is given all that does I/O, so tests and benchmarks use the real one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from xiaoer.actions.runner import ActionRunner
from xiaoer.base import clock, ids
from xiaoer.bot.definition import BotDefinition
from xiaoer.chain.chitchat_handler import ChitchatHandler
from xiaoer.chain.config import DEFAULT_AGENT
from xiaoer.chain.knowledge_handler import KnowledgeHandler
from xiaoer.dialogue.clarify import ClarifyResponder
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.engine import DialogueEngine
from xiaoer.dialogue.handoff import HandoffDesk
from xiaoer.dialogue.plans import TurnPlan
from xiaoer.dialogue.ports import Transcript
from xiaoer.dialogue.sessions import Sessions
from xiaoer.dialogue.validator import TurnPlanValidator
from xiaoer.flows.filling import SlotFiller
from xiaoer.flows.handler import TaskHandler
from xiaoer.flows.interpreter import Interpreter
from xiaoer.flows.program import Programs, ProgramStore
from xiaoer.flows.questions import Questions
from xiaoer.flows.shop_calls import ShopCalls
from xiaoer.flows.voice import SystemVoice
from xiaoer.knowledge.index import Index
from xiaoer.planning.cascade import CascadePlanner, ModelPlanner
from xiaoer.planning.intents import IntentReader
from xiaoer.planning.requests import Requests
from xiaoer.planning.rules import RulePlanner
from xiaoer.replies.staff import StaffNotifier
from xiaoer.replies.tools import ReplyTools

if TYPE_CHECKING:
    from xiaoer.nlp.classifier import Classifier
    from xiaoer.service.answering import Answering


@dataclass(frozen=True, kw_only=True)
class Surroundings:
    classifier: Callable[[], "Classifier"]
    index: Callable[[], Index]
    actions: ActionRunner
    replies: ReplyTools
    answering: Callable[[], "Answering"]  # a cold start for a task does not pay for the chain and the models
    programs: ProgramStore
    transcript: Transcript
    now: Callable[[], float] = clock.now
    new_id: Callable[[], str] = ids.new_id


def assemble_engine(definition: BotDefinition, around: Surroundings) -> DialogueEngine:
    config, abilities, answering = definition.config, definition.abilities, cache(around.answering)
    voice = SystemVoice(definition.system_flows, config.name, config)
    desk = HandoffDesk(config.handoff, voice, StaffNotifier(around.replies, config.handoff.notify))
    shop = ShopCalls(around.actions, voice, desk)
    interpreter = Interpreter(Questions(voice), shop, around.replies, desk, _rephraser(definition, answering))
    programs = Programs(definition.flows, config, around.programs)
    tasks = TaskHandler(programs, interpreter, SlotFiller(voice), voice, config)
    requests = Requests(abilities, tasks)
    clarifier = ClarifyResponder(abilities, voice)
    return DialogueEngine(
        languages=config.languages,
        now=around.now,
        new_id=around.new_id,
        sessions=Sessions(config.session_timeout, around.new_id),
        planner=CascadePlanner(
            RulePlanner(requests),
            requests,
            IntentReader(around.classifier),
            {name: intent.documents for name, intent in definition.intents.items() if intent.documents},
            lambda question, documents: around.index().search(question, documents=documents, limit=1).answered,
            _model_planner(config.understanding.model, answering, requests),
        ),
        validator=TurnPlanValidator(abilities, tasks, lambda: around.classifier().thresholds.act),
        clarifier=clarifier,
        tasks=tasks,
        knowledge=KnowledgeHandler(definition.intents, config, around.actions, lambda: answering().chain, voice),
        chitchat=ChitchatHandler(voice, clarifier, lambda: answering().chain),
        desk=desk,
        voice=voice,
        transcript=around.transcript,
    )


def _model_planner(model: str | None, answering: Callable[[], "Answering"], requests: Requests) -> ModelPlanner | None:
    if not model:
        return None

    def plan(context: TurnContext, words: str) -> TurnPlan | None:
        from xiaoer.planning.llm_planner import LlmPlanner

        return LlmPlanner(answering().models, model, requests)(context, words)

    return plan


def _rephraser(
    definition: BotDefinition, answering: Callable[[], "Answering"]
) -> Callable[[TurnContext, str], str] | None:
    agent = definition.config.agent(DEFAULT_AGENT)
    model = agent.model or definition.config.understanding.model
    if not model:
        return None

    def rephrase(context: TurnContext, text: str) -> str:
        from xiaoer.chain.rephraser import ModelRephraser

        return ModelRephraser(answering().models, model, agent.prompt)(context, text)

    return rephrase
