from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from xiaoer.base import exact_json
from xiaoer.llm.advisors import Advisor, ModelCall
from xiaoer.llm.config import FilterConfig
from xiaoer.llm.messages import Piece
from xiaoer.llm.sensitive import Sensitive


class ContentFilter(Advisor):
    """Masks on the way in and out. A number in the system prompt is the shop's own, such as its hotline: it passes."""

    order = 40

    def __init__(self, config: FilterConfig) -> None:
        self._sensitive = Sensitive(config)

    def before(self, call: ModelCall) -> None:
        mask = self._mask_for(call)
        call.request.messages = [replace(each, content=mask(each.content)) for each in call.request.messages]

    def stream(self, call: ModelCall, pieces: Iterator[Piece]) -> Iterator[Piece]:
        public = self._sensitive.personal_data_in(call.request.system)
        thinking, text = self._sensitive.masker(public), self._sensitive.masker(public)
        if not (thinking and text):
            yield from pieces
            return
        thinking.feed("")  # compiles its pattern while the model is still reading
        for piece in pieces:
            yield Piece(piece.kind, (text if piece.kind == "text" else thinking).feed(piece.text))
        yield Piece("thinking", thinking.feed("", last=True))
        yield Piece("text", text.feed("", last=True))

    def after(self, call: ModelCall) -> None:
        """Arguments leave too, for a search engine or a card. And a later advisor may have changed the text."""
        mask, response = self._mask_for(call), call.response
        response.text = mask(response.text)
        for tool_call in response.tool_calls:
            try:
                tool_call.arguments = exact_json.dumps(_masked(exact_json.loads(tool_call.arguments or "{}"), mask))
            except (ValueError, RecursionError):
                tool_call.arguments = mask(tool_call.arguments)

    def _mask_for(self, call: ModelCall) -> Callable[[str], str]:
        return partial(self._sensitive.mask, public=self._sensitive.personal_data_in(call.request.system))


def _masked(value: Any, mask: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _masked(child, mask) for key, child in value.items()}
    if isinstance(value, list):
        return [_masked(child, mask) for child in value]
    masked = mask(str(value))
    return value if masked == str(value) else masked
