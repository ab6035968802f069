from typing import Any, Literal

from pydantic import ConfigDict

from xiaoer.base.config import Config, Name

IDE_TEXT, IDE_CARD, TEMPLATE_MESSAGE = "IDE_TEXT", "IDE_CARD", "TEMPLATE_MESSAGE"
ParameterType = Literal["string", "integer", "boolean", "array", "object"]


class ChannelConfig(Config):
    """Its other keys are the settings of its type, which that channel's own model checks."""

    model_config = ConfigDict(extra="allow")

    type: str


class Parameter(Config):
    type: ParameterType = "string"
    description: str = ""
    required: bool = False
    enum: list[Any] = []
    default: Any = None
    mapped_to: str | None = None


class ReplyTool(Config):
    channel: Name | None = None  # with none, the router picks
    description: str = ""
    enabled: bool = True
    template: Name | None = None  # gives the text, with the parameters as its variables
    parameters: dict[Name, Parameter] = {}

    def target(self, parameter: str) -> str:
        """The channel's name for one of this tool's parameters."""
        return self.parameters[parameter].mapped_to or parameter


class ReplyOptions(Config):
    enabled: bool = True
    default_channel: Name = IDE_TEXT
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] | None = None


_CONTENT = {"required": True, "description": "The text, in the customer's language"}
_BUTTONS = {"type": "array", "description": "Answers that the customer can give with one press"}
_BUILT_IN_TOOLS = {
    "send_message": {
        "description": "Send the customer a message",
        "parameters": {"content": _CONTENT, "buttons": _BUTTONS},
    },
    "send_card": {
        "channel": IDE_CARD,
        "description": "Show the customer a card with a title, a text and buttons",
        "parameters": {"title": {"required": True}, "content": {**_CONTENT, "required": False}, "buttons": _BUTTONS},
    },
    "template_message": {
        "channel": TEMPLATE_MESSAGE,
        "description": "Send the customer one of the shop's prepared messages",
        "parameters": {
            "template": {"required": True, "description": "Its name"},
            "variables": {"type": "object", "description": "The values that it needs", "default": {}},
        },
    },
}


class ReplySettings(Config):
    """The part of bot.yaml that this room owns. The compiler adds what extensions.py and templates/ hold."""

    channels: dict[Name, ChannelConfig] = {}
    reply_tools: dict[Name, ReplyTool] = {}
    replies: ReplyOptions = ReplyOptions()
    templates: dict[Name, str | dict[str, str]] = {}

    @property
    def all_tools(self) -> dict[str, ReplyTool]:
        return {**{name: ReplyTool.model_validate(tool) for name, tool in _BUILT_IN_TOOLS.items()}, **self.reply_tools}

    @property
    def tool_names(self) -> frozenset[str]:
        """Those that are turned off too: naming one is no mistake."""
        return frozenset({*_BUILT_IN_TOOLS, *self.reply_tools})

    def has_channel(self, name: str) -> bool:
        """Whether a message can be routed to it."""
        return name in self.channels or name in (IDE_TEXT, IDE_CARD)
