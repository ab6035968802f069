from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from xiaoer.base.config import Config, Duration, Name
from xiaoer.llm.config import Address, ModelSettings, Temperature

DEFAULT_AGENT = "default"


class Agent(Config):
    model: Name | None = None
    prompt: str = Field("", max_length=6000)
    temperature: Temperature | None = None  # by default, the model's
    max_tokens: int | None = Field(None, gt=0)
    tools: list[Name] = []  # read-only actions and reply tools
    mcp_servers: list[Name] = []
    skills: list[Name] | None = None  # by default, all
    web_search: bool = False
    memory: bool = False
    chitchat: bool = True
    history_tokens: int = Field(2000, ge=0)
    max_rounds: int = Field(6, ge=1, le=20)
    max_turn_tokens: int = Field(50_000, gt=0)


class McpServer(Config):
    url: Address
    headers: dict[str, str] = Field({}, repr=False)
    timeout: Annotated[Duration, Field(le=20)] = 5
    tools: list[str] = []
    trust_read_only: bool = False

    @model_validator(mode="after")
    def _offers_something(self) -> Self:
        if not (self.tools or self.trust_read_only):
            raise ValueError("none of its tools would be offered; list them under `tools`, or set `trust_read_only`")
        return self


class SearchConfig(Config):
    provider: Literal["tavily", "searxng"]
    url: Address = ""
    api_key: str = Field("", repr=False)
    domains: list[str] = []
    results: int = Field(5, ge=1, le=10)
    timeout: Annotated[Duration, Field(le=20)] = 8

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        needed = "api_key" if self.provider == "tavily" else "url"
        if not getattr(self, needed):
            raise ValueError(f"{self.provider} needs `{needed}`; add it")
        return self


class ChainSettings(ModelSettings):
    """The part of bot.yaml that this room owns."""

    agents: dict[Name, Agent] = {}
    mcp_servers: dict[Name, McpServer] = {}
    web_search: SearchConfig | None = None

    @property
    def agent_names(self) -> frozenset[str]:
        return frozenset({DEFAULT_AGENT, *self.agents})

    def agent(self, name: str) -> Agent:
        return self.agents.get(name) or Agent()
