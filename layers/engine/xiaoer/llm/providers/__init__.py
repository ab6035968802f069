"""One file for each API. Each imports its vendor's SDK, so each is imported only when a model uses it."""

from collections.abc import Generator
from typing import Protocol

from xiaoer.llm.config import ModelConfig
from xiaoer.llm.messages import Ending, ModelFailed, ModelRequest, Piece


class Provider(Protocol):
    def stream(self, request: ModelRequest) -> Generator[Piece | Ending]:
        """Pieces, then one Ending. An empty piece shows that the model is still at work. Raises ModelFailed."""


def connect(config: ModelConfig) -> Provider:
    if config.provider == "openai":
        from xiaoer.llm.providers.openai import OpenAiCompatible

        return OpenAiCompatible(config)
    if config.provider == "bedrock":
        from xiaoer.llm.providers.bedrock import Bedrock

        return Bedrock(config)
    raise ModelFailed("its provider is neither openai nor bedrock")
