from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from xiaoer.base.config import Config, Name

Confidence = Annotated[float, Field(ge=0, le=1)]


class ThresholdOverrides(Config):
    """What is left out is calibrated from the bot's examples."""

    act: Confidence | None = None
    ask: Confidence | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.act is not None and self.ask is not None and self.ask > self.act:
            raise ValueError("`ask` is above `act`; the bot asks when its confidence lies between the two")
        return self


class Understanding(Config):
    encoder: str = Field("multilingual", min_length=1)
    model: Name | None = None
    several: Literal["serve", "ask"] = "serve"  # requests in one message: serve them all, or ask which comes first
    topics: Literal["shop"] | None = None  # the built-in library of what shoppers write about
    thresholds: ThresholdOverrides = ThresholdOverrides()


class PlanningSettings(Config):
    """The part of bot.yaml that this room owns."""

    understanding: Understanding = Understanding()
