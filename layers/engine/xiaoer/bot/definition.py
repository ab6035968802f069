"""A bot's files as one model. Each room owns the part of bot.yaml that it reads."""

from functools import cached_property
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field, field_validator

from xiaoer.actions.config import ActionSet
from xiaoer.base.config import Config, Duration, Name
from xiaoer.chain.config import ChainSettings
from xiaoer.chain.intents import Intent
from xiaoer.desk.config import HandoffConfig
from xiaoer.dialogue.abilities import UNDECLARED, Abilities, Ability
from xiaoer.dialogue.clarify import MAX_MENU
from xiaoer.flows.definitions import Flow
from xiaoer.flows.program import Program
from xiaoer.flows.run import FlowSettings
from xiaoer.language.topics import TITLES
from xiaoer.language.translations import in_language
from xiaoer.planning.config import PlanningSettings
from xiaoer.products.config import CatalogueSettings
from xiaoer.replies.config import ReplySettings
from xiaoer.templating.texts import PlainText

_DAY = 86400


class ShopifyProxy(Config):
    shop: str  # its myshopify.com name
    secret: str  # the app's client secret


class WebConfig(Config):
    origins: list[str] = []
    guests: bool = False
    shopify: ShopifyProxy | None = None
    starters: list[PlainText] | None = None  # what an empty chat suggests; by default, some of the bot's examples


class BotConfig(ActionSet, CatalogueSettings, ChainSettings, FlowSettings, PlanningSettings, ReplySettings):
    name: str = Field(min_length=1)
    languages: list[str] = Field(["en", "zh"], min_length=1)
    session_timeout: Duration = 3600
    keep_history: Annotated[Duration, Field(ge=8 * _DAY)] = 90 * _DAY  # a repeated message is answered from history
    rate_limit: int = Field(60, ge=1)
    web: WebConfig = WebConfig()
    handoff: HandoffConfig = HandoffConfig()

    @field_validator("languages")
    @classmethod
    def _in_lower_case(cls, languages: list[str]) -> list[str]:
        return [language.lower().replace("_", "-") for language in languages]

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, timezone: str) -> str:
        try:
            ZoneInfo(timezone)
        except (KeyError, OSError, ValueError):
            raise ValueError("not a time zone; write one such as Asia/Shanghai") from None
        return timezone


class BotDefinition(Config):
    config: BotConfig
    flows: dict[Name, Flow] = {}
    intents: dict[Name, Intent] = {}
    system_flows: dict[str, Flow] = {}

    @property
    def examples(self) -> dict[str, list[str]]:
        everything: dict[str, Flow | Intent] = {**self.flows, **self.intents}
        return {name: entry.examples for name, entry in everything.items() if entry.examples}

    @cached_property
    def abilities(self) -> Abilities:
        """A flow with no examples and no topics can only be called, so it is not here."""
        flows = {name: self._flow_ability(name, flow) for name, flow in self.flows.items() if flow.can_be_asked_for}
        if len(flows) > MAX_MENU:  # so that a menu has room for the ones that the shop has said most about
            flows = dict(sorted(flows.items(), key=lambda named: -len(self.flows[named[0]].examples)))
        intents = {name: self._intent_ability(name, intent) for name, intent in self.intents.items()}
        topics = {UNDECLARED + topic: self._topic_ability(topic) for topic in self.undeclared_topics}
        return Abilities({**flows, **intents, **topics}, self.config.agent_names)

    @property
    def undeclared_topics(self) -> list[str]:
        entries: list[Flow | Intent] = [*self.flows.values(), *self.intents.values()]
        declared = {topic for entry in entries for topic in entry.topics}
        return [topic for topic in TITLES if topic not in declared] if self.config.understanding.topics else []

    def _flow_ability(self, name: str, flow: Flow) -> Ability:
        program = Program.of(name, self.flows, self.config)
        objects = frozenset(filter(None, (program.slots[slot].object for slot in program.collects)))
        slots = frozenset(program.collects)
        return Ability("flow", self._titles(name, flow), flow.description, objects, slots, self._topics(flow))

    def _intent_ability(self, name: str, intent: Intent) -> Ability:
        objects = frozenset(filter(None, [intent.needs_object]))
        return Ability("intent", self._titles(name, intent), intent.description, objects, topics=self._topics(intent))

    def _topic_ability(self, topic: str) -> Ability:
        return Ability("intent", self._titles(topic, Intent(topics=[topic])), topics=(topic,))

    def _topics(self, entry: Flow | Intent) -> tuple[str, ...]:
        return tuple(entry.topics) if self.config.understanding.topics else ()

    def _titles(self, name: str, entry: Flow | Intent) -> dict[str, str]:
        """With no title, a button shows the first example in the customer's script, or else the first topic."""
        titles = {}
        for language in self.config.languages:
            fitting = (example for example in entry.examples if example.isascii() != language.startswith("zh"))
            fallback = TITLES[entry.topics[0]] if entry.topics else name.replace("_", " ")
            titles[language] = in_language(entry.title or next(fitting, fallback), language)
        return titles
