import os

from xiaoer.actions.runner import ActionRunner
from xiaoer.aws.workflow import ExpressWorkflow
from xiaoer.chain.handlers.context_collector import ContextCollector
from xiaoer.chain.handlers.conversation import Conversation
from xiaoer.chain.handlers.init_context import InitContext
from xiaoer.chain.handlers.llm_call import LlmCall
from xiaoer.chain.handlers.rag import Rag
from xiaoer.chain.handlers.system_prompt import SystemPrompt
from xiaoer.chain.runner import Chain
from xiaoer.chain.stages import Handler, StageRunner
from xiaoer.service.assembly import Answering
from xiaoer.service.wiring.shared import bot, wired
from xiaoer.service.wiring.storage import conversations
from xiaoer.service.wiring.understanding import index


@wired
def handlers() -> list[Handler]:
    config = bot().definition.config
    return [
        InitContext(config),
        Conversation(conversations().state),
        SystemPrompt(config.name),
        ContextCollector(conversations()),
        Rag(index),
    ]


@wired
def stages() -> StageRunner:
    return StageRunner(handlers())


def answering(actions: ActionRunner) -> Answering:
    return Answering(Chain(handlers(), ExpressWorkflow(os.environ["XIAOER_WORKFLOW"]), LlmCall()))
