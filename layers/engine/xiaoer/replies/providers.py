"""Reply tools and channels that a bot's extensions.py defines."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from xiaoer.replies.channel import Channel

Provider = TypeVar("Provider", bound=Callable[[], Mapping[str, Any]])


def reply_tool_provider(function: Provider) -> Provider:
    """
    `function()` returns tools by name, as bot.yaml's `reply_tools` has them. They replace any of the same name.

    Example:
        @reply_tool_provider
        def staff_tools():
            return {"tell_staff": {"channel": "crm", "parameters": {"content": {"required": True}}}}
    """
    function.__dict__["xiaoer_reply_tools"] = True
    return function


def providers_in(members: Mapping[str, Any]) -> dict[str, Callable[[], Mapping[str, Any]]]:
    return {name: member for name, member in members.items() if getattr(member, "xiaoer_reply_tools", None) is True}


def channels_in(members: Mapping[str, Any]) -> dict[str, type[Channel]]:
    """By code."""
    return {kind.code: kind for kind in channel_classes_in(members) if hasattr(kind, "code")}


def channel_classes_in(members: Mapping[str, Any]) -> list[type[Channel]]:
    """What extensions.py has imported from xiaoer is not the bot's own."""
    classes = (member for member in members.values() if inspect.isclass(member) and issubclass(member, Channel))
    return [kind for kind in classes if not kind.__module__.startswith("xiaoer.")]
