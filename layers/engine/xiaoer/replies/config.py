from typing import Any, Literal

from pydantic import ConfigDict

from xiaoer.base.config import Config, Name


class ChannelConfig(Config):
    """Its other keys are the settings of its type, which that channel's own model checks."""

    model_config = ConfigDict(extra="allow")

    type: str


class Parameter(Config):
    type: Literal["string", "integer", "boolean", "array", "object"] = "string"
    description: str = ""
    required: bool = False
    default: Any = None
    mapped_to: str | None = None


class ReplyTool(Config):
    channel: Name
    description: str = ""
    parameters: dict[Name, Parameter] = {}


class ReplySettings(Config):
    """The part of bot.yaml that this room owns."""

    channels: dict[Name, ChannelConfig] = {}
    reply_tools: dict[Name, ReplyTool] = {}

    def has_channel(self, name: str) -> bool:
        return name in self.channels
