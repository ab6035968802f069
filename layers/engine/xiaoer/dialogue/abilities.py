"""What a bot can do. A plan may choose only among these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

UNDECLARED = "topic."  # with a topic's name, the intent that stands for it while no flow or intent declares it


@dataclass(frozen=True)
class Ability:
    kind: Literal["flow", "intent"]
    titles: Mapping[str, str]  # one for each of the bot's languages
    description: str = ""
    objects: frozenset[str] = frozenset()  # the types of object that a flow takes, or an intent needs
    slots: frozenset[str] = frozenset()  # those that a customer may fill
    topics: tuple[str, ...] = ()  # of the built-in library, which lead to it


@dataclass(frozen=True)
class Abilities:
    named: Mapping[str, Ability] = field(default_factory=dict)
    agents: frozenset[str] = frozenset()

    def has(self, kind: str, name: str) -> bool:
        return name in self.named and self.named[name].kind == kind

    def title(self, name: str, language: str) -> str:
        """Also for a name that the bot has since dropped."""
        return (self.named[name].titles.get(language) if name in self.named else None) or name.replace("_", " ")

    @property
    def has_topics(self) -> bool:
        return any(ability.topics for ability in self.named.values())

    def topic_of(self, name: str) -> str | None:
        """The first that it serves."""
        return next(iter(self.named[name].topics), None) if name in self.named else None

    def taking(self, object_type: str) -> list[str]:
        return [name for name, ability in self.named.items() if object_type in ability.objects]
