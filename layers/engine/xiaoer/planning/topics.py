"""Joins what the built-in topics make of some words with what the bot's own examples do."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from xiaoer.dialogue.abilities import Abilities
from xiaoer.language.topics import NO_TOPIC, RULES_OF
from xiaoer.nlp.classifier import Guess
from xiaoer.planning.labels import is_own

_ACT_FROM = 0.48  # a topic's chance
_OWN_FROM = 0.55  # similarity to an example, from which an ability with no topics is preferred to any topic
_NEARLY_AN_EXAMPLE = 0.72  # and any ability is
_YIELDING = 0.7  # of that ability's confidence


def with_topics(
    guesses: Sequence[Guess], chances: Mapping[str, float], abilities: Abilities, act: float, stranger: float
) -> list[Guess]:
    """Best first. A topic's chance is scaled so that the one threshold, `act`, serves both kinds of guess."""
    own = {guess.label: guess for guess in guesses}
    shares = {name: sum(chances[t] for t in each.topics) for name, each in abilities.named.items() if each.topics}
    most, leader = max(shares.values()), guesses[0]
    # The library has a hundred examples of each topic, and would swamp what the shop taught with five.
    near = _NEARLY_AN_EXAMPLE if leader.label in shares or not is_own(leader.label) else _OWN_FROM
    is_taught = leader.similarity >= max(near, stranger)
    ceiling = _YIELDING * leader.confidence if is_taught and leader.confidence >= act else 0.95
    joined = []
    for name in {**own, **shares}:
        guess = own.get(name) or Guess(name, 0, 0, 0)
        kept = guess.confidence * (1 if is_taught and guess is leader else _left_by(most - shares.get(name, 0), guess))
        if name in shares:
            share, topic = shares[name], max(abilities.named[name].topics, key=chances.__getitem__)
            learnt = min(act * share / _ACT_FROM, ceiling)
            confidence = max(learnt, kept)
            similarity = max(guess.similarity, stranger if share > chances[NO_TOPIC] else 0)
            guess = replace(guess, confidence=confidence, similarity=similarity, topic=topic)
        else:
            guess = replace(guess, confidence=kept)
        joined.append(guess)
    return sorted(joined, key=lambda guess: -guess.confidence)


def asked_about(chances: Mapping[str, float]) -> dict[str, float]:
    """Whoever wants to know about returns is asking for the rules, and not to return something."""
    moved = dict(chances)
    for deed, rules in RULES_OF.items():
        moved[rules], moved[deed] = moved[rules] + moved[deed], 0
    return moved


def _left_by(rival: float, guess: Guess) -> float:
    """Words that are plainly on another topic do not go to the nearest flow, unless they are nearly its example."""
    return 1 - 0.7 * rival * min((1 - guess.similarity) * 2.5, 1)
