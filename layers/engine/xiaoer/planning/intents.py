"""The second of the cascade: what the classifier makes of a message, clause by clause."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from xiaoer.base.text import bare
from xiaoer.language import grammar

if TYPE_CHECKING:
    from xiaoer.nlp.classifier import Classifier, Guess

CHITCHAT = "chitchat:"
HUMAN = ":human"
OUT_OF_SCOPE = ":out_of_scope"
_AND = re.compile(r"\band\b|和", re.IGNORECASE)
# A clause of these alone asks for nothing, however many of a flow's examples start with them.
_LEAD_IN = re.compile(
    r"(?:(?:please|pls|plz|sorry|excuse me|i|id|want|need|would|like|to|can|could|you|my|it|this|that|now"
    r"|请问?|麻烦|不好意思|帮忙?|给|我|你|想|要|一下|这个|那个|了|吧|亲) ?){1,8}"
)
_MAX_CLAUSES = 6
_CONSIDERED = 8
_OFFERED_FROM = 0.2  # of the likeliest's confidence
_TIED_FROM = 0.95  # of the best's fit and confidence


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


@dataclass(eq=False, repr=False)
class IntentReader:
    classifier: Callable[[], Classifier]  # loaded by the first message that needs it

    def read(self, text: str) -> Reading:
        parts = grammar.clauses(text)
        parts = parts if len(parts) <= _MAX_CLAUSES else [text]
        turned_down = {part: label for part in parts if (label := self._turned_down(part))}
        kept = [part for part in parts if part not in turned_down]
        refused = frozenset(turned_down.values())
        if turned_down and not kept:
            return Reading("negated", self._ranked(text)[0][:_CONSIDERED], text, turned_down=refused)
        whole = self._weigh(", ".join(kept) if turned_down else text, text, refused)
        if len(kept) < 2:
            return whole
        readings = [self._weigh(part, part, refused) for part in kept if not _LEAD_IN.fullmatch(bare(part))]
        wishes = {each.best.label: each for each in readings if each.verdict == "act" and is_own(each.best.label)}
        if len(wishes) > 1 and _are_separate(list(wishes.values()), whole):
            return Reading("several", whole.guesses, text, {label: each.words for label, each in wishes.items()})
        if len(wishes) == 1 and not (whole.verdict == "act" and is_own(whole.best.label)):
            return Reading("act", next(iter(wishes.values())).guesses, text, turned_down=refused)  # "Hello, …"
        return whole

    def _weigh(self, words: str, original: str, refused: frozenset[str]) -> Reading:
        ranked, stranger = self._ranked(words)
        guesses = ([guess for guess in ranked if guess.label not in refused] or ranked)[:_CONSIDERED]
        best, thresholds = guesses[0], self.classifier().thresholds
        is_strange = stranger > best.similarity
        if best.confidence >= thresholds.act and not is_strange and not _is_tied(guesses):
            return Reading("act", guesses, original, turned_down=refused)
        likeliest = max((guess.confidence for guess in guesses if is_own(guess.label)), default=-1)
        if likeliest < (thresholds.act if is_strange else thresholds.ask):
            return Reading("negated" if refused else "decline", guesses, original, turned_down=refused)
        offered = [guess for guess in guesses if guess.confidence >= likeliest * _OFFERED_FROM]
        return Reading("ask", offered, original, turned_down=refused)

    def _ranked(self, words: str) -> tuple[list[Guess], float]:
        """Also the similarity to what is out of scope. That is no one thing, so only its nearest example counts."""
        classifier = self.classifier()
        ranked = classifier.rank(words, len(classifier.labels))
        stranger = next((guess.similarity for guess in ranked if guess.label == OUT_OF_SCOPE), 0)
        return [guess for guess in ranked if guess.label != OUT_OF_SCOPE], stranger

    def _turned_down(self, clause: str) -> str | None:
        rest = grammar.negated(clause)
        if rest is None:
            return None
        inner, outer = (self._ranked(words)[0][0] for words in (rest, clause))
        # "I don't want it any more" can itself be an example of a flow; then the negation is part of the wish.
        is_wish = outer.similarity > inner.similarity and outer.label != inner.label
        is_wish |= outer.similarity > max(inner.similarity, 0.9)
        return inner.label if inner.confidence >= self.classifier().thresholds.ask and not is_wish else None


def _are_separate(wishes: list[Reading], whole: Reading) -> bool:
    """A bare "and" also joins nouns, and then the whole message makes better sense than one of its halves."""
    if all(grammar.is_request(wish.words) for wish in wishes) or grammar.joins_clauses(_AND.sub(" ", whole.words)):
        return True
    is_one_wish = whole.verdict == "act" and whole.best.confidence > min(wish.best.confidence for wish in wishes)
    return grammar.joins_clauses(whole.words) and not is_one_wish


def _is_tied(guesses: list[Guess]) -> bool:
    best, *others = guesses
    rivals = (other for other in others if is_own(other.label) and other.fit >= best.fit * _TIED_FROM)
    return any(rival.confidence >= best.confidence * _TIED_FROM for rival in rivals)
