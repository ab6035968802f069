from xiaoer.base.config import Config, Name


class Understanding(Config):
    encoder: str = "multilingual"
    model: Name | None = None


class PlanningSettings(Config):
    """The part of bot.yaml that this room owns."""

    understanding: Understanding = Understanding()
