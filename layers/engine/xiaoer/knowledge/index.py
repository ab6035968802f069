"""Search over the shop's files and live answers. Importing this loads no numpy: the first search does."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from xiaoer.knowledge.live import LiveAnswers
from xiaoer.knowledge.passages import FOLDER, Passage, Retrieval

if TYPE_CHECKING:
    from xiaoer.knowledge.store import Store
    from xiaoer.nlp.classifier import Classifier
    from xiaoer.nlp.encoder import Encoder

__all__ = ["Index", "Passage", "Retrieval"]

_MAX_QUESTION = 4000  # characters, as in a message
_CERTAIN = 20  # the log-odds of a question that is asked word for word. If both have it, the live answer is the newer


class Index:
    def __init__(
        self,
        folder: Path,
        encoder: Callable[[], "Encoder | None"] | None = None,
        live: LiveAnswers | None = None,
        classifier: Callable[[], "Classifier"] | None = None,
    ) -> None:
        self._folder, self._encoder, self._live, self._classifier = folder / FOLDER, encoder, live, classifier

    @property
    def has_live_answers(self) -> bool:
        return self._live is not None and self._live.exist

    def search(
        self, question: str, *, documents: Collection[str] = (), language: str | None = None, limit: int = 5
    ) -> Retrieval:
        """With `documents`, an intent has already said that the answer lies in them. A live answer may mend it."""
        store, found = self._store, Retrieval(False, [])
        has_files = store is not None and store.within(documents).any()
        if not (has_files or self.has_live_answers):
            return found
        from xiaoer.knowledge.matching import Question
        from xiaoer.knowledge.retrieval import Search
        from xiaoer.language.utterance import masked

        encoder = self._encoder() if self._encoder and (store is None or store.has_vectors) else None
        asked = Question(question[:_MAX_QUESTION], encoder)
        search = None
        if store and has_files:
            matters = self._classifier().matters(masked(asked.text)) if store.matters and self._classifier else {}
            search = Search(store, replace(asked, matters=matters), documents)
            found = search.retrieve(language, limit)
        if not (self._live and self._live.exist):
            return found
        title = found.passages[0].title if found.answered else ""
        if live := self._live.search(asked, language, store.synonyms if store else None, in_place_of=title):
            # A live answer's matters are not known, so the files vie with it without theirs.
            rival = search.without_matters().retrieve(language, 1) if search and found.by_matters else found
            if not rival.answered or live.odds >= min(rival.odds, _CERTAIN):
                return replace(live, passages=[*live.passages, *found.passages][:limit], by_matters=found.by_matters)
        return found

    @cached_property
    def _store(self) -> "Store | None":
        if not self._folder.is_dir():
            return None
        from xiaoer.knowledge.store import Store

        return Store.open(self._folder)
