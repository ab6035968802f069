"""Joins what the built-in topics make of some words with what the bot's own examples do."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from xiaoer.dialogue.abilities import UNDECLARED, Abilities
from xiaoer.language.topics import NO_TOPIC, RULES_OF
from xiaoer.nlp.classifier import Guess
from xiaoer.planning.labels import is_own
from xiaoer.planning.subjects import Subjects, served_by

_ACT_FROM = 0.48  # a topic's chance
_OWN_FROM = 0.55  # similarity to an example, from which an ability with no topics is preferred to any topic
_NEARLY_AN_EXAMPLE = 0.72  # and any ability is
_MOST_REGAINED = 3  # times: what a share may grow by, when its rivals are of the wrong subject
_YIELDING = 0.7  # of that ability's confidence


def with_topics(
    guesses: Sequence[Guess],
    chances: Mapping[str, float],
    subjects: Subjects,
    abilities: Abilities,
    act: float,
    stranger: float,
) -> list[Guess]:
    """Best first. A topic's chance is scaled so that the one threshold, `act`, serves both kinds of guess."""
    suits = {name: subjects.suit(served_by(name, abilities)) for name in abilities.named}
    own = {guess.label: replace(guess, confidence=guess.confidence * suits.get(guess.label, 1)) for guess in guesses}
    chances = _with_rules(chances, subjects, abilities)
    shares = _shares(chances, suits, abilities)
    most, leader = max(shares.values()), max(own.values(), key=lambda guess: guess.confidence)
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


def _shares(chances: Mapping[str, float], suits: Mapping[str, float], abilities: Abilities) -> dict[str, float]:
    """Each ability's chance, given the subject. That matters less to an undeclared topic, which starts nothing."""
    alone = {name: sum(chances[t] for t in each.topics) for name, each in abilities.named.items() if each.topics}
    shares = {name: each * suits[name] ** (0.5 if name.startswith(UNDECLARED) else 1) for name, each in alone.items()}
    kept = max(1 - sum(alone.values()) + sum(shares.values()), 1 / _MOST_REGAINED)
    return {name: share / kept for name, share in shares.items()}


def _with_rules(chances: Mapping[str, float], subjects: Subjects, abilities: Abilities) -> dict[str, float]:
    """Whoever asks how long parcels take wants the rule, and not a flow that asks for their order."""
    moved, in_general = dict(chances), subjects["shop"] / max(subjects["shop"] + subjects["order"], 1e-9)
    for name in abilities.taking("order"):
        for topic in RULES_OF.keys() & abilities.named[name].topics:
            moved[RULES_OF[topic]] += in_general * chances[topic]
    return moved


def _left_by(rival: float, guess: Guess) -> float:
    """Words that are plainly on another topic do not go to the nearest flow, unless they are nearly its example."""
    return 1 - 0.7 * rival * min((1 - guess.similarity) * 2.5, 1)
