"""Where a send goes: which channel, if it names none, and to whom."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from xiaoer.dialogue.state import DialogueState
from xiaoer.replies.arguments import WrongArgument
from xiaoer.replies.channel import Channel
from xiaoer.replies.config import IDE_CARD, IDE_TEXT

CARD_ABOVE = 500  # characters


class KnownChannels(Protocol):
    def __contains__(self, name: str) -> bool: ...

    def kind(self, name: str) -> type[Channel]: ...

    def open(self, name: str) -> Channel: ...

    def has_recipient(self, name: str) -> bool:
        """Whether its settings say where its sends go."""

    def allows(self, name: str, recipient: str) -> bool:
        """Whether its `allow` list covers a recipient, or its settings name that very one."""


@dataclass(eq=False, repr=False)
class Router:
    channels: KnownChannels
    default: str

    def route(self, state: DialogueState, text: str) -> str:
        """A channel that cannot reach this customer is passed over."""
        if len(text) > CARD_ABOVE:
            return IDE_CARD
        for name in (state.preferred_channel, self.default):
            if state.origin and name == state.origin.channel:
                break  # the transcript's messages go that way already
            if name and name in self.channels and self.own_address(state, name) is not None:
                return name
        return IDE_TEXT

    def own_address(self, state: DialogueState, name: str) -> dict[str, Any] | None:
        if state.origin and state.origin.channel == name:
            return state.origin.address
        return self.channels.kind(name).address_of(state.customer_email)

    def address_for(self, state: DialogueState, name: str, parameters: Mapping[str, Any]) -> dict[str, Any]:
        """For a tool that names its channel: the recipient that it gives, else the channel's, else the customer."""
        kind, own = self.channels.kind(name), self.own_address(state, name)
        if kind.recipient is None:
            return own or {}
        named = parameters.get(kind.recipient)
        if named is None and self.channels.has_recipient(name):
            return {}
        if own and (named is None or str(own.get(kind.recipient)).casefold() == named.casefold()):
            return own
        if named is None:
            raise WrongArgument(kind.recipient, f"is required, as `{name}` has no address for this customer")
        if not self.channels.allows(name, named):
            raise WrongArgument(kind.recipient, f"is neither the customer's own nor in the `allow` list of `{name}`")
        return {kind.recipient: named}
