"""BM25 over the passages of the shop's files."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from xiaoer.knowledge.encoding import Encodes
from xiaoer.nlp.tokens import terms

_K1, _B = 1.2, 0.75
_ANSWERS_FROM = 0.3  # the share of a question's weight that its best passage must match


class Passage(BaseModel):
    source: str  # its file, under knowledge/
    title: str = ""
    text: str
    score: float = 0


@dataclass(frozen=True)
class Retrieval:
    answered: bool
    passages: list[Passage]
    answer: str = ""  # what to reply with no model: the part of the best passage that answers


def write_index(passages: Sequence[Passage], folder: Path) -> None:
    counts = [Counter(terms(f"{passage.title} {passage.title} {passage.text}")) for passage in passages]
    mean_length = sum(count.total() for count in counts) / (len(counts) or 1)
    postings: dict[str, list[tuple[int, float]]] = {}
    for number, count in enumerate(counts):
        damping = _K1 * (1 - _B + _B * count.total() / (mean_length or 1))
        for term, times in count.items():
            postings.setdefault(term, []).append((number, round(times * (_K1 + 1) / (times + damping), 3)))
    index = {"passages": [passage.model_dump() for passage in passages], "postings": postings}
    (folder / "index.json").write_text(json.dumps(index, ensure_ascii=False), encoding="utf-8")


class Index:
    def __init__(self, folder: Path, encoder: Callable[[], Encodes | None] | None = None) -> None:
        self._encoder = encoder
        index = json.loads((folder / "index.json").read_bytes())
        self._passages, self._postings = index["passages"], index["postings"]

    def search(
        self, question: str, *, documents: Collection[str] = (), language: str | None = None, limit: int = 5
    ) -> Retrieval:
        """With `documents`, an intent has already said that the answer lies in them."""
        scores: dict[int, float] = defaultdict(float)
        matched: dict[int, float] = defaultdict(float)
        weights = {term: self._rarity(term) for term in terms(question)}
        for term, rarity in weights.items():
            for number, weight in self._postings.get(term, ()):
                if not documents or self._passages[number]["source"] in documents:
                    scores[number] += rarity * weight
                    matched[number] += rarity
        best = sorted(scores.items(), key=lambda entry: -entry[1])[:limit]
        answered = bool(best) and (bool(documents) or matched[best[0][0]] >= _ANSWERS_FROM * sum(weights.values()))
        passages = [Passage(**{**self._passages[number], "score": score}) for number, score in best]
        return Retrieval(answered, passages, passages[0].text if answered else "")

    def _rarity(self, term: str) -> float:
        holding = max(len(self._postings.get(term, ())), 1)
        return math.log(1 + (len(self._passages) - holding + 0.5) / (holding + 0.5))
