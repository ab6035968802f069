from xiaoer.base.config import Config, Name

DEFAULT_AGENT = "default"


class Agent(Config):
    prompt: str = ""


class ChainSettings(Config):
    """The part of bot.yaml that this room owns."""

    agents: dict[Name, Agent] = {}

    @property
    def agent_names(self) -> frozenset[str]:
        return frozenset({DEFAULT_AGENT, *self.agents})

    def agent(self, name: str) -> Agent:
        return self.agents.get(name) or Agent()
