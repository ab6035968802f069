"""The second of the cascade: what the classifier makes of a message, clause by clause."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from xiaoer.planning import grammar

if TYPE_CHECKING:
    from xiaoer.nlp.classifier import Classifier, Guess

CHITCHAT = "chitchat:"
HUMAN = ":human"
OUT_OF_SCOPE = ":out_of_scope"
_MAX_CLAUSES = 6


def is_own(label: str) -> bool:
    """One of the bot's flows or intents, whose names never hold a colon."""
    return ":" not in label


@dataclass(frozen=True)
class Reading:
    verdict: Literal["act", "ask", "decline", "several", "negated"]
    guesses: list[Guess]  # best first
    words: str
    several: dict[str, str] = field(default_factory=dict)  # each thing asked for, with its clause
    turned_down: frozenset[str] = frozenset()

    @property
    def best(self) -> Guess:
        return self.guesses[0]


@dataclass(frozen=True)
class IntentReader:
    classifier: Callable[[], Classifier]  # loaded by the first message that needs it

    def read(self, text: str) -> Reading:
        parts = grammar.clauses(text)
        parts = parts if len(parts) <= _MAX_CLAUSES else [text]
        turned_down = {part: label for part in parts if (label := self._turned_down(part))}
        kept = [part for part in parts if part not in turned_down]
        refused = frozenset(turned_down.values())
        if turned_down and not kept:
            return Reading("negated", self.classifier().rank(text), text, turned_down=refused)
        whole = self._weigh(", ".join(kept) if turned_down else text, text, refused)
        if len(kept) < 2:
            return whole
        readings = [self._weigh(part, part, refused) for part in kept]
        wishes = {each.best.label: each for each in readings if each.verdict == "act" and is_own(each.best.label)}
        all_ask = all(grammar.is_request(each.words) for each in wishes.values())
        if len(wishes) > 1 and (all_ask or grammar.joins_clauses(text)):
            return Reading("several", whole.guesses, text, {label: each.words for label, each in wishes.items()})
        if len(wishes) == 1 and not (whole.verdict == "act" and is_own(whole.best.label)):
            return Reading("act", next(iter(wishes.values())).guesses, text, turned_down=refused)  # "Hello, …"
        return whole

    def _weigh(self, words: str, original: str, refused: frozenset[str]) -> Reading:
        classifier = self.classifier()
        ranked = classifier.rank(words)
        guesses = [guess for guess in ranked if guess.label not in refused] or ranked
        best, thresholds = guesses[0], classifier.thresholds
        if best.label == OUT_OF_SCOPE or best.confidence < thresholds.ask:
            return Reading("negated" if refused else "decline", guesses, original, turned_down=refused)
        if best.confidence >= thresholds.act:
            return Reading("act", guesses, original, turned_down=refused)
        offered = [guess for guess in guesses if guess.confidence >= thresholds.ask / 4]
        return Reading("ask", offered, original, turned_down=refused)

    def _turned_down(self, clause: str) -> str | None:
        rest = grammar.negated(clause)
        if rest is None:
            return None
        classifier = self.classifier()
        inner, outer = classifier.rank(rest)[0], classifier.rank(clause)[0]
        # "I don't want it any more" can itself be an example of a flow; then the negation is part of the wish.
        is_wish = outer.similarity > inner.similarity and outer.label != inner.label
        is_wish |= outer.similarity > max(inner.similarity, 0.9)
        return inner.label if inner.confidence >= classifier.thresholds.ask and not is_wish else None
