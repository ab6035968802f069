"""The catalogue and the index that answer now: the published ones if there are any, or else the bot layer's."""

import json
import shutil
import threading
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from xiaoer.aws.published import LAYOUT, Published, Version
from xiaoer.base import clock
from xiaoer.base.logs import log_failure, logger
from xiaoer.knowledge import passages
from xiaoer.knowledge.index import Index
from xiaoer.knowledge.live import LiveAnswers
from xiaoer.products import catalogue
from xiaoer.products.catalogue import Catalogue

if TYPE_CHECKING:
    from xiaoer.nlp.classifier import Classifier
    from xiaoer.nlp.encoder import Encoder

PARTS = (catalogue.FOLDER, passages.FOLDER)
_LOOK_EVERY = 60


def encoder_id(compiled: Path) -> str | None:
    """Without loading it."""
    about = compiled / "encoder/encoder.json"
    return str(json.loads(about.read_bytes())["id"]) if about.exists() else None


class ShopData:
    def __init__(
        self,
        layer: Path,
        published: Published | None,
        encoder: Callable[[], "Encoder | None"],
        answers: LiveAnswers | None = None,
        classifier: Callable[[], "Classifier"] | None = None,
    ) -> None:
        self._layer, self._published, self._encoder = layer, published, encoder
        self._answers, self._classifier = answers, classifier
        self._live: Version | None = None
        self._next_look = 0.0
        self._failed: set[str] = set()  # hashes that could not be fetched since the last look
        self._opened: dict[str, tuple[Path, object]] = {}
        self._lock = threading.RLock()  # the local stack's functions share one process

    def index(self) -> Index:
        found = self._open(passages.FOLDER, lambda root: Index(root, self._encoder, self._answers, self._classifier))
        assert isinstance(found, Index)
        return found

    def catalogue(self) -> Catalogue | None:
        found = self._open(catalogue.FOLDER, lambda root: Catalogue.of_bot(root, self._encoder))
        return found if isinstance(found, Catalogue) else None

    def _open(self, part: str, opener: Callable[[Path], object]) -> object:
        with self._lock:
            self._look()
            old, opened = self._opened.get(part, (None, None))
            root = self._root(part) or old or self._layer
            if root != old:
                self._opened[part] = root, (opened := opener(root))
                if old and old != self._layer:
                    shutil.rmtree(old, ignore_errors=True)
            return opened

    def _look(self) -> None:
        if self._published is None or clock.now() < self._next_look:
            return
        self._next_look = clock.now() + _LOOK_EVERY
        self._failed.clear()
        try:
            live = self._published.live()
        except Exception as error:  # what it has is better than no answer
            log_failure("cannot tell which version is published", error)
            return
        if live and (live.layout, live.encoder) != (LAYOUT, encoder_id(self._layer)):
            logger.error("what is published was built for another release or encoder: run `xiaoer publish` again")
            live = None
        self._live = live

    def _root(self, part: str) -> Path | None:
        """None if the live one cannot be had just now."""
        if self._live is None or self._published is None:
            return self._layer
        digest = self._live.parts.get(part)
        root = Path(self._scratch.name) / (digest or "nothing")
        if digest in self._failed:
            return None
        if digest and not root.exists():
            try:
                self._published.fetch(digest, root)
            except Exception as error:
                log_failure("cannot fetch what is published", error, part=part)
                self._failed.add(digest)
                return None
        return root

    @cached_property
    def _scratch(self) -> "TemporaryDirectory[str]":
        return TemporaryDirectory(prefix="xiaoer-published-")
