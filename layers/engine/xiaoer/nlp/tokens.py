import re
from collections.abc import Iterator
from itertools import pairwise

from xiaoer.base.text import HAN, fold

_RUN = re.compile(rf"([{HAN}]+)|([^\W_{HAN}]+)")


def character_grams(text: str) -> list[str]:
    """For classifying: these survive typing mistakes. Digits are alike, so one order number teaches them all."""
    found: list[str] = []
    for chinese, word in _RUN.findall(re.sub(r"\d", "0", fold(text).replace("'", ""))):
        found += _grams(chinese, 1, 2) if chinese else _grams(f" {word} ", 2, 5)
    return found


def act_features(text: str) -> list[str]:
    """How a clause begins and ends says most about what it does, so those words count again, as themselves."""
    words = re.findall(r"[a-z0-9]+|\w", re.sub(r"\d+", "0", text.replace("'", "")))
    edges = [f"^{' '.join(words[:size])}" for size in (1, 2)] + [f"{' '.join(words[-size:])}$" for size in (1, 2)]
    return [*character_grams(text), *edges, *edges, *map(" ".join, pairwise(words))]


def _grams(run: str, shortest: int, longest: int) -> Iterator[str]:
    return (run[start : start + size] for size in range(shortest, longest + 1) for start in range(len(run) - size + 1))
