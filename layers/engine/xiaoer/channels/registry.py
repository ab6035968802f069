from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module

from xiaoer.base.logs import BotFault
from xiaoer.base.secrets import Secrets, resolve
from xiaoer.replies.channel import Channel
from xiaoer.replies.config import ChannelConfig

# Imported only when used: a platform's handshake cannot wait for the others' libraries.
TYPES = {"webhook": "WebhookChannel"}


def channel_class(channel_type: str) -> type[Channel]:
    found: type[Channel] = getattr(import_module(f"xiaoer.channels.{channel_type}"), TYPES[channel_type])
    return found


@dataclass(frozen=True)
class Channels:
    configs: Mapping[str, ChannelConfig]
    secrets: Secrets

    def open(self, name: str) -> Channel:
        if name not in self.configs:
            raise BotFault(f"the bot has no channel `{name}`")
        config = self.configs[name]
        return channel_class(config.type)(name, resolve(config.model_extra, self.secrets))

    def family(self, name: str) -> str:
        return channel_class(self.configs[name].type).family if name in self.configs else Channel.family

    def owning(self, conversation_id: str) -> str | None:
        """The channel whose prefix a conversation's id carries."""
        prefix, colon, _ = conversation_id.partition(":")
        return prefix if colon and prefix in self.configs else None
