"""Two times: the conversation's, which the local stack can move, and the wall's, for leases and signatures."""

import time

_offset = 0.0


def wall() -> float:
    return time.time()


def now() -> float:
    return round(wall() + _offset, 6)  # finely enough that a question and its answer never tie


def advance(seconds: float) -> None:
    global _offset
    _offset += seconds


def reset() -> None:
    advance(-_offset)
