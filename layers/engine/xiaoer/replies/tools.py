from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import Send
from xiaoer.replies.channel import ReplyResult
from xiaoer.replies.config import ReplyTool


@dataclass(frozen=True)
class ReplyTools:
    tools: Mapping[str, ReplyTool]

    def call(self, context: TurnContext, name: str, arguments: Mapping[str, Any], source: str) -> ReplyResult:
        """Adds the send to the turn: nothing leaves until the turn is committed."""
        tool = self.tools.get(name)
        if tool is None:
            return ReplyResult.failed(f"there is no reply tool `{name}`")
        if unknown := arguments.keys() - tool.parameters.keys():
            return ReplyResult.failed(f"`{name}` has no parameter `{min(unknown)}`")
        parameters = {}
        for key, parameter in tool.parameters.items():
            value = arguments.get(key, parameter.default)
            if value is None and parameter.required:
                return ReplyResult.failed(f"`{key}` is required")
            if value is not None:
                parameters[parameter.mapped_to or key] = value
        context.turn.sends.append(Send(channel=tool.channel, parameters=parameters, tool=name, source=source))
        return ReplyResult.sent()
