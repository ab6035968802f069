"""The one way to call a model: its key is looked up, the advisors are passed, and the turn's time is kept."""

import copy
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass, field

from xiaoer.base import clock
from xiaoer.base.logs import BotFault, log_failure
from xiaoer.base.refusals import (
    Refusal,
)
from xiaoer.base.secrets import MissingSecret, Secrets, resolve
from xiaoer.llm.advisors import Advisor, ModelCall, Occasion
from xiaoer.llm.config import ModelConfig
from xiaoer.llm.messages import Ending, ModelFailed, ModelRequest, ModelResponse, Piece, ToolCall, estimate_usage
from xiaoer.llm.providers import Provider, connect
from xiaoer.llm.watching import watched

MAX_CHARACTERS = 16_000  # of one answer, which is stored with its turn
_MAX_THINKING = 400_000
_LONGEST_RETRY_WAIT = 2
_SHORTEST_CALL = 0.5

OnPiece = Callable[[Piece], None]


@dataclass(frozen=True)
class Models:
    configs: Mapping[str, ModelConfig]
    secrets: Secrets | None  # None turns every model off
    advisors: Callable[[], Sequence[Advisor]]  # in ascending order
    _providers: dict[str, tuple[ModelConfig, Provider]] = field(default_factory=dict, repr=False)

    def is_on(self, model: str | None) -> bool:
        return self._settings(model) is not None

    def call(
        self, model: str, request: ModelRequest, occasion: Occasion, on_piece: OnPiece | None = None
    ) -> ModelResponse:
        """Raises ModelFailed. A refusal from `seconds_left` or `on_piece`, such as a takeover, passes through."""
        call, entered = ModelCall(model, occasion, copy.deepcopy(request)), []
        try:
            with _failing(call):
                for advisor in self.advisors():
                    advisor.before(call)
                    entered.append(advisor)
                self._receive(call, entered, on_piece)
        finally:
            if call.first_token_at is not None or not call.error:
                usage = call.response.usage
                if usage is None or usage.input_tokens <= 0:  # a server that does not count may say 0
                    call.response.usage = estimate_usage(call.request, call.response)
            for advisor in reversed(entered):
                with _failing(call):
                    advisor.after(call)
        if call.error:
            raise ModelFailed(call.error)
        return call.response

    def _receive(self, call: ModelCall, advisors: Sequence[Advisor], on_piece: OnPiece | None) -> None:
        pieces, response = self._pieces(call), call.response
        for advisor in reversed(advisors):
            pieces = advisor.stream(call, pieces)
        parts: dict[str, list[str]] = {"text": [], "thinking": []}
        room = {"text": MAX_CHARACTERS, "thinking": _MAX_THINKING}
        try:
            for piece in pieces:
                room[piece.kind] -= len(piece.text)
                if room[piece.kind] < 0:
                    raise ModelFailed("the answer is too long")
                parts[piece.kind].append(piece.text)
                if on_piece and piece.text:
                    on_piece(piece)
        finally:
            response.text, response.thinking = "".join(parts["text"]), "".join(parts["thinking"])

    def _pieces(self, call: ModelCall) -> Iterator[Piece]:
        """It asks a second time if the vendor invites that and nothing has arrived yet."""
        try:
            yield from self._one_try(call)
        except ModelFailed as failure:
            wait = failure.retry_after
            if wait is None or call.first_token_at or wait > min(_LONGEST_RETRY_WAIT, call.occasion.seconds_left()):
                raise
            time.sleep(max(wait, 0))
            yield from self._one_try(call)

    def _one_try(self, call: ModelCall) -> Iterator[Piece]:
        settings, provider = self._provider(call.model)
        if call.occasion.seconds_left() < _SHORTEST_CALL:
            raise ModelFailed("no time is left")
        for event in watched(provider.stream(call.request), call.occasion.seconds_left, settings.timeout):
            if isinstance(event, Ending):
                calls = [ToolCall(*map(_encodable, astuple(each))) for each in event.tool_calls]
                vars(call.response).update(vars(event), tool_calls=calls)
            elif event.text:
                call.first_token_at = call.first_token_at or clock.now()
                yield Piece(event.kind, _encodable(event.text))

    def _settings(self, model: str | None) -> ModelConfig | None:
        if model is None or model not in self.configs or self.secrets is None:
            return None
        config = self.configs[model]
        try:
            settings = config.model_copy(update=resolve(dict(config), self.secrets))
        except MissingSecret:
            return None
        return settings if settings.name else None

    def _provider(self, model: str) -> tuple[ModelConfig, Provider]:
        """It is kept, with its connections, until the secret changes."""
        settings = self._settings(model)
        if settings is None:
            raise ModelFailed("it is off")
        if model not in self._providers or self._providers[model][0] != settings:
            self._providers[model] = settings, connect(settings)
        return self._providers[model]


def _encodable(text: str) -> str:
    """A vendor's JSON can hold half of a surrogate pair, which cannot be stored or sent on."""
    return text.encode(errors="replace").decode()


@contextmanager
def _failing(call: ModelCall) -> Iterator[None]:
    try:
        yield
    except ModelFailed as failure:
        call.error = call.error or str(failure)
    except Refusal:
        call.error = "interrupted"
        raise
    except Exception as error:
        log_failure("model call raised", error, model=call.model)
        call.error = call.error or (str(error) if isinstance(error, BotFault) else type(error).__name__)
