from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from pydantic import ValidationError

from xiaoer.base.logs import BotFault
from xiaoer.base.secrets import MissingSecret, Secrets, resolve
from xiaoer.replies.channel import Channel
from xiaoer.replies.config import IDE_CARD, IDE_TEXT, TEMPLATE_MESSAGE, ChannelConfig
from xiaoer.replies.providers import channels_in

# Imported only when used: a platform's handshake cannot wait for the others' libraries.
IN_APP = {IDE_TEXT: "TextChannel", IDE_CARD: "CardChannel", TEMPLATE_MESSAGE: "TemplateChannel"}
TYPES = {
    "webhook": "WebhookChannel",
    "email": "EmailChannel",
    "dingtalk_robot": "DingTalkRobotChannel",
    "dingtalk": "DingTalkChannel",
    "feishu": "FeishuChannel",
    "slack": "SlackChannel",
    "telegram": "TelegramChannel",
    "wechat": "WeChatChannel",
    "whatsapp": "WhatsAppChannel",
}


@dataclass(eq=False, repr=False)
class Channels:
    configs: Mapping[str, ChannelConfig]
    secrets: Secrets
    extensions: Callable[[], Mapping[str, Any]] = dict  # imported only for a channel of the bot's own

    def __contains__(self, name: str) -> bool:
        return name in self.configs or name in IN_APP

    def kind(self, name: str) -> type[Channel]:
        if name not in self:
            raise BotFault(f"the bot has no channel `{name}`")
        code = self.configs[name].type if name in self.configs else name
        built_in = {**IN_APP, **TYPES}
        if code not in built_in:
            return channels_in(self.extensions())[code]
        found: type[Channel] = getattr(import_module(f"xiaoer.channels.{code.lower()}"), built_in[code])
        return found

    def open(self, name: str) -> Channel:
        try:
            return self.kind(name)(name, resolve(self._settings(name), self.secrets))
        except ValidationError as failure:  # its message would quote the secret
            wrong = ", ".join(".".join(map(str, error["loc"])) for error in failure.errors())
            raise BotFault(f"the channel `{name}` has a wrong value for {wrong}") from None

    def family(self, name: str) -> str:
        return self.kind(name).family if name in self else Channel.family

    def has_recipient(self, name: str) -> bool:
        return bool(self._settings(name).get(self.kind(name).recipient or ""))

    def allows(self, name: str, recipient: str) -> bool:
        kind, settings = self.kind(name), self._settings(name)
        own = self._resolved([settings.get(kind.recipient or "")])
        # Its own recipient is one address, where an entry of `allow` can stand for many.
        is_own = any(kind.matches(recipient, entry) and kind.matches(entry, recipient) for entry in own)
        return is_own or any(kind.matches(recipient, entry) for entry in self._resolved(settings.get("allow", ())))

    def owning(self, conversation_id: str) -> str | None:
        """The channel whose prefix a conversation's id carries."""
        prefix, colon, _ = conversation_id.partition(":")
        return prefix if colon and prefix in self.configs else None

    def _resolved(self, entries: Iterable[Any]) -> Iterator[str]:
        for entry in filter(None, entries):
            with suppress(MissingSecret):
                yield str(resolve(entry, self.secrets))

    def _settings(self, name: str) -> dict[str, Any]:
        return (self.configs[name].model_extra or {}) if name in self.configs else {}
