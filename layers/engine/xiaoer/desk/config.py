from pydantic import Field, field_validator

from xiaoer.base.config import Config, Duration, Name
from xiaoer.desk.hours import Hours, Shifts


class HandoffConfig(Config):
    notify: Name | None = None
    return_after: Duration = 1800
    offer_after_failures: int = 3
    hours: dict[str, str | list[str]] | None = Field(None, min_length=1)
    remind_after: Duration = 1800
    language: str | None = None  # of what `notify` sends; by default, the bot's first
    mail: Name | None = None  # by default, the bot's first channel of type `email`

    @field_validator("hours")
    @classmethod
    def _can_be_read(cls, hours: Shifts | None) -> Shifts | None:
        Hours(hours)
        return hours
