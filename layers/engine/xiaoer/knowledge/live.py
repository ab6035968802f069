"""The live answers as a warm function knows them. It asks for what has changed at most twice a minute."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from threading import RLock
from typing import TYPE_CHECKING

from xiaoer.base import clock
from xiaoer.base.logs import log_failure
from xiaoer.knowledge.live_answers import SOURCE_PREFIX, Digest, Shelf
from xiaoer.knowledge.passages import Retrieval

if TYPE_CHECKING:
    from xiaoer.knowledge.matching import Question
    from xiaoer.knowledge.store import Store
    from xiaoer.language.terms import Glossary
    from xiaoer.nlp.encoder import Encoder

_LOOK_EVERY = 30
_START_AFRESH_AFTER = 6 * 3600  # of not looking: word of a deletion is kept only for a day
_REACH = 15, 25, 8  # narrower than for the files, as every search pays for this one too
_trial: ContextVar["_Trial | None"] = ContextVar("trial", default=None)


class _Trial:
    def __init__(self, draft: Digest, text: str) -> None:
        self.draft, self.text = draft, text
        self.store: Store | None = None


class LiveAnswers:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf, self._lock = shelf, RLock()
        self._digests: dict[str, Digest] = {}
        self._version = 0
        self._looked_at: float | None = None
        self._is_stale = False
        self._store: Store | None = None

    def look_again(self) -> None:
        """After an edit, so that the function which made it knows at once."""
        self._is_stale = True

    def digests(self) -> dict[str, Digest]:
        with self._lock:
            age = abs(clock.now() - self._looked_at) if self._looked_at is not None else _START_AFRESH_AFTER
            if self._is_stale or age >= _LOOK_EVERY:
                self._catch_up(afresh=age >= _START_AFRESH_AFTER)
            return self._digests

    @contextmanager
    def trying(self, draft: Digest, text: str) -> Iterator[None]:
        """Searches in this context, and no others, find the draft as if it had been saved."""
        token = _trial.set(_Trial(draft, text))
        try:
            yield
        finally:
            _trial.reset(token)

    @property
    def exist(self) -> bool:
        return bool(self.digests() or _trial.get())

    def search(
        self, question: "Question", language: str | None, synonyms: "Glossary | None", in_place_of: str = ""
    ) -> Retrieval | None:
        """None unless one of them answers. One that has the very question of the files' best row replaces that row."""
        from xiaoer.knowledge.matching import Reach
        from xiaoer.knowledge.retrieval import Search
        from xiaoer.language.terms import whole

        store, digests = self._searched(question.encoder, synonyms)
        if store is None:
            return None
        asked = question if store.has_vectors else replace(question, encoder=None)
        if in_place_of and store.holders[store.postings([whole(in_place_of)])[0]].size:
            asked = replace(question, text=in_place_of, encoder=None)
        found = Search(store, asked, (), Reach(*_REACH)).retrieve(language, 1)
        if not found.answered or not (
            text := self._text(digests, found.passages[0].source.removeprefix(SOURCE_PREFIX))
        ):
            return None
        return replace(found, passages=[found.passages[0].model_copy(update={"text": text})], answer=text)

    def _searched(
        self, encoder: "Encoder | None", synonyms: "Glossary | None"
    ) -> tuple["Store | None", dict[str, Digest]]:
        from xiaoer.knowledge.digests import store_of

        with self._lock:
            if trial := _trial.get():
                digests = _updated(self._digests, [trial.draft])
                trial.store = trial.store or store_of(list(digests.values()), encoder, synonyms)
                return trial.store, digests
            if self._digests and (self._store is None or self._store.synonyms is not synonyms):
                self._store = store_of(list(self._digests.values()), encoder, synonyms)
            return self._store, self._digests

    def _text(self, digests: dict[str, Digest], answer_id: str) -> str | None:
        if (trial := _trial.get()) and trial.draft.id == answer_id:
            return trial.text
        if digests[answer_id].is_whole:
            return digests[answer_id].opening
        stored = self._shelf.get(answer_id)
        return stored.answer if stored else None

    def _catch_up(self, *, afresh: bool) -> None:
        self._is_stale = False
        try:
            changes = list(self._shelf.changes(0 if afresh else self._version))
        except Exception as error:  # the files, and the answers that it has, are better than an apology
            log_failure("live answers could not be read", error)
            return
        self._looked_at = clock.now()
        if changes or afresh:
            self._digests = _updated({} if afresh else self._digests, [digest for _, digest in changes])
            self._version, self._store = changes[-1][0] if changes else 0, None


def _updated(known: dict[str, Digest], changes: list[Digest]) -> dict[str, Digest]:
    """Newest first, so that it is the one which gets a question that two of them have."""
    latest: dict[str, Digest] = {}
    for digest in (*reversed(changes), *known.values()):
        latest.setdefault(digest.id, digest)
    return {key: digest for key, digest in latest.items() if digest.questions}
