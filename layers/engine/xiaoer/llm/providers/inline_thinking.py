from collections.abc import Iterator

from xiaoer.llm.messages import Piece

_OPEN, _CLOSE = "<think>", "</think>"


class InlineThinking:
    """Some servers leave a model's thinking at the start of its answer, between tags that any chunk may split."""

    def __init__(self) -> None:
        self._held = ""
        self._place = "start"

    def feed(self, text: str) -> Iterator[Piece]:
        self._held += text
        if self._place == "start":
            opening = self._held.lstrip()
            if opening.startswith(_OPEN):
                self._place, self._held = "thinking", opening.removeprefix(_OPEN)
            elif not _OPEN.startswith(opening):
                self._place = "text"
        if self._place == "thinking":
            thought, closed, rest = self._held.partition(_CLOSE)
            if closed:
                self._place, self._held = "text", rest
            else:
                self._held = next(_CLOSE[:n] for n in range(len(_CLOSE), -1, -1) if thought.endswith(_CLOSE[:n]))
                thought = thought.removesuffix(self._held)
            yield Piece("thinking", thought)
        if self._place == "text":
            yield from self.finish()

    def finish(self) -> Iterator[Piece]:
        held, self._held = self._held, ""
        if held:
            yield Piece("thinking" if self._place == "thinking" else "text", held)
