"""Puts the chain together. It is given all that does I/O, so it also runs with no stack."""

from collections.abc import Callable
from dataclasses import dataclass

from xiaoer.actions.runner import ActionRunner
from xiaoer.bot.compiled import CompiledBot
from xiaoer.chain.handlers.context_collector import ContextCollector
from xiaoer.chain.handlers.conversation import Conversation
from xiaoer.chain.handlers.init_context import InitContext
from xiaoer.chain.handlers.llm_call import LlmCall
from xiaoer.chain.handlers.rag import Rag
from xiaoer.chain.handlers.system_prompt import SystemPrompt
from xiaoer.chain.in_process import InProcessWorkflow
from xiaoer.chain.runner import Chain
from xiaoer.dialogue.ports import Transcript
from xiaoer.dialogue.state import DialogueState
from xiaoer.knowledge.index import Index
from xiaoer.replies.tools import ReplyTools
from xiaoer.service.assembly import Answering


@dataclass(frozen=True, kw_only=True)
class Sources:
    index: Callable[[], Index]
    committed_state: Callable[[str], DialogueState | None]
    transcript: Transcript


def assemble_answering(bot: CompiledBot, sources: Sources, actions: ActionRunner, replies: ReplyTools) -> Answering:
    config = bot.definition.config
    handlers = [
        InitContext(config),
        Conversation(sources.committed_state),
        SystemPrompt(config.name),
        ContextCollector(sources.transcript),
        Rag(sources.index),
    ]
    return Answering(Chain(handlers, InProcessWorkflow(lambda: handlers), LlmCall()))
