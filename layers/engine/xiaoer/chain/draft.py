"""A model's answer as it grows, over the rounds of the tool loop."""

from collections.abc import Callable, Mapping
from typing import Any

from xiaoer.base.text import clip
from xiaoer.chain.citations import MARK, Citations
from xiaoer.dialogue.messages import BotMessage
from xiaoer.llm.messages import ModelResponse, Piece
from xiaoer.llm.rewriting import Rewriter, Rule

_MARKS = Rule(MARK)
_MAX_BYTES = 48_000


class Draft:
    def __init__(self, emit: Callable[[str, Mapping[str, Any]], None]) -> None:
        self.citations = Citations()
        self.has_shown = False
        self._emit = emit
        self._rounds: list[str] = []
        self._marks = self._renumbering()
        self._round_has_text = False

    def show(self, piece: Piece) -> None:
        if piece.kind == "thinking":
            self._send("thinking", piece.text)
        else:
            self._show_text(self._marks.feed(piece.text))

    def add(self, response: ModelResponse) -> ModelResponse:
        """The stored text is the response's, not the sum of its pieces: an advisor may have changed it since."""
        self._show_text(self._marks.feed("", last=True))
        self._round_has_text = False
        if text := self._renumbering().feed(response.text, last=True).strip():
            self._rounds.append(text)
        return response

    def message(self) -> BotMessage | None:
        text = clip("\n\n".join(self._rounds), _MAX_BYTES)
        return BotMessage(text=text, sources=self.citations.cited) if text else None

    def _renumbering(self) -> Rewriter:
        return Rewriter(_MARKS, lambda mark: self.citations.renumber(mark[0]))

    def _show_text(self, text: str) -> None:
        if not self._round_has_text and (text := text.lstrip()):
            self._round_has_text = True
            text = f"\n\n{text}" if self._rounds else text
        self._send("text", text)

    def _send(self, event: str, text: str) -> None:
        if text:
            self.has_shown = True
            self._emit(event, {"text": text})
