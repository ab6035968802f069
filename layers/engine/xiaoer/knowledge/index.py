"""Search over the shop's files. Importing this loads no numpy: the first search does."""

from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from xiaoer.knowledge.passages import FOLDER, Passage, Retrieval

if TYPE_CHECKING:
    from xiaoer.knowledge.store import Store
    from xiaoer.nlp.encoder import Encoder

__all__ = ["Index", "Passage", "Retrieval"]

_MAX_QUESTION = 4000  # characters, as in a message


class Index:
    def __init__(self, folder: Path, encoder: Callable[[], "Encoder | None"] | None = None) -> None:
        self._folder, self._encoder = folder / FOLDER, encoder

    def search(
        self, question: str, *, documents: Collection[str] = (), language: str | None = None, limit: int = 5
    ) -> Retrieval:
        """With `documents`, an intent has already said that the answer lies in them."""
        if self._store is None or not self._store.within(documents).any():
            return Retrieval(False, [])
        from xiaoer.knowledge.matching import Question
        from xiaoer.knowledge.retrieval import Search

        encoder = self._encoder() if self._encoder and self._store.has_vectors else None
        return Search(self._store, Question(question[:_MAX_QUESTION], encoder), documents).retrieve(language, limit)

    @cached_property
    def _store(self) -> "Store | None":
        if not self._folder.is_dir():
            return None
        from xiaoer.knowledge.store import Store

        return Store.open(self._folder)
