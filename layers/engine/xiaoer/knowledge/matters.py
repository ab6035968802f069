"""
Whether a question and a passage are about the same matter: one of the things that shops' FAQs have a row for.

Each language pack's matters.yaml has examples of them all. They join words that the encoder does not see as alike.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.floating]
NO_MATTER = "none"
# A shop has an answer on these for each of its goods, so sharing one proves less: a crate's size is not a harness's.
OF_GOODS = frozenset(
    {"as_pictured", "choosing", "cleaning", "compatibility", "how_to_use", "materials", "safety", "sizing"}
)
_BY_CHANCE = 0.01


@dataclass(frozen=True)
class Matters:
    names: Sequence[str]
    held: Numbers  # a row for each passage: how surely it speaks of each matter


@dataclass(frozen=True)
class Agreement:
    signs: Numbers  # for each passage: how alike its matters and the question's are, and whether it holds theirs at all
    unheld: float  # the chance that the question is about a rule of the shop that no passage speaks of
    of_goods: float
    idle: Numbers  # for each passage, the chance that it has a matter and the question has none


def agreement(matters: Matters, chances: Mapping[str, float], allowed: NDArray[np.bool_]) -> Agreement:
    """By name, as what is published may be older or newer than the function."""
    asked = np.array([chances.get(name, 0) * (name != NO_MATTER) for name in matters.names], np.float32)
    of_goods = np.array([name in OF_GOODS for name in matters.names])
    held = matters.held.astype(np.float32)
    signs = np.stack([np.sqrt(held) @ np.sqrt(asked), 1 - np.log(held @ asked + _BY_CHANCE) / np.log(_BY_CHANCE)], 1)
    unheld = (asked * ~of_goods) @ (1 - held[allowed].max(axis=0))
    idle = chances.get(NO_MATTER, 0) * (1 - held[:, matters.names.index(NO_MATTER)])
    return Agreement(signs, float(unheld), float(asked @ of_goods), idle)
