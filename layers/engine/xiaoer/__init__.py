"""
xiaoer's public Python API: what a bot's extensions.py imports. Every other name may change.

The names load on first use, because the `webhook` function imports this package and must start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from xiaoer.actions.python import ActionContext, ActionError, action
    from xiaoer.chain.context import ChatContext, Contribution
    from xiaoer.chain.stages import Handler
    from xiaoer.knowledge.index import Passage
    from xiaoer.llm.advisors import Advisor, ModelCall
    from xiaoer.llm.messages import ModelFailed, Piece
    from xiaoer.replies.channel import Channel, ChannelExecutionContext, Outgoing, ReplyResult
    from xiaoer.replies.providers import reply_tool_provider

_HOMES = {
    "Channel": "replies.channel",
    "ChannelExecutionContext": "replies.channel",
    "Outgoing": "replies.channel",
    "ReplyResult": "replies.channel",
    "reply_tool_provider": "replies.providers",
    "ActionContext": "actions.python",
    "ActionError": "actions.python",
    "action": "actions.python",
    "ChatContext": "chain.context",
    "Contribution": "chain.context",
    "Handler": "chain.stages",
    "Passage": "knowledge.index",
    "Advisor": "llm.advisors",
    "ModelCall": "llm.advisors",
    "Piece": "llm.messages",
    "ModelFailed": "llm.messages",
}
__all__ = [
    "ActionContext",
    "ActionError",
    "Advisor",
    "Channel",
    "ChannelExecutionContext",
    "ChatContext",
    "Contribution",
    "Handler",
    "ModelCall",
    "ModelFailed",
    "Outgoing",
    "Passage",
    "Piece",
    "ReplyResult",
    "action",
    "reply_tool_provider",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'xiaoer' has no attribute {name!r}")
    return getattr(import_module(f"xiaoer.{_HOMES[name]}"), name)
