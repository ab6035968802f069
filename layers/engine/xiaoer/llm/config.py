import re
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from xiaoer.base.config import Config, Duration, Name
from xiaoer.base.secrets import REFERENCE

PROVIDERS = ("openai", "bedrock")
PersonalData = Literal["phone", "id_card", "bank_card", "email"]
Temperature = Annotated[float, Field(ge=0, le=2)]
Money = Annotated[Decimal, Field(ge=0)]


def _is_an_address(url: str) -> str:
    if url and not url.startswith(("http://", "https://", "${")):
        raise ValueError("this is not an address; start it with https://")
    return url


Address = Annotated[str, AfterValidator(_is_an_address)]


class Price(Config):
    """For a million tokens, in any one currency."""

    input: Money
    output: Money


class DailyCap(Config):
    tokens: int | None = Field(None, gt=0)
    cost: Money | None = None


class ModelConfig(Config):
    """A model is off while a `${NAME}` in it is not set."""

    provider: str = "openai"
    name: str
    endpoint: Address = ""
    api_key: str = Field("", repr=False)
    region: str = ""
    temperature: Temperature | None = 0.7
    max_tokens: int = Field(4096, gt=0)
    timeout: Annotated[Duration, Field(le=120)] = 15  # the longest silence
    options: dict[str, Any] = {}  # the vendor's own fields, added to each request
    price: Price | None = None
    daily_cap: DailyCap | None = None

    @field_validator("provider")
    @classmethod
    def _is_known(cls, provider: str) -> str:
        if provider not in PROVIDERS and not REFERENCE.fullmatch(provider):
            raise ValueError(f"there is no provider `{provider}`; use bedrock, or openai for any compatible API")
        return provider

    @model_validator(mode="after")
    def _can_count_cost(self) -> Self:
        if self.daily_cap and self.daily_cap.cost is not None and self.price is None:
            raise ValueError("a cap on cost needs the model's price; add `price: {input: …, output: …}`")
        return self


class FilterConfig(Config):
    words: list[Annotated[str, Field(pattern=r"\S", max_length=100)]] = []
    personal_data: list[PersonalData] = ["phone", "id_card", "bank_card"]
    patterns: list[str] = []

    @field_validator("patterns")
    @classmethod
    def _compile(cls, patterns: list[str]) -> list[str]:
        for pattern in patterns:
            if re.search(r"(?<!\\)\\[1-9]", pattern):  # the patterns are joined, which renumbers their groups
                raise ValueError(f"`{pattern}` refers to a group by number; name it, and write (?P=name)")
            try:
                if re.fullmatch(f"(?:{pattern})", ""):
                    raise ValueError(f"`{pattern}` matches an empty text; use + in place of *")
            except re.error as error:
                raise ValueError(f"`{pattern}` is not a regular expression ({error.msg})") from None
        return patterns


class ModelSettings(Config):
    """The part of bot.yaml that this room owns."""

    models: dict[Name, ModelConfig] = {}
    content_filter: FilterConfig = FilterConfig()
