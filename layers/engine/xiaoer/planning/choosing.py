"""The fifth step of reading: the best set of readings that read no clause twice and do not contradict each other."""

from collections.abc import Sequence
from dataclasses import dataclass

from xiaoer.planning.readings import ABOUT_THE_TASK, ONLY_ACCOMPANY, Reading

_UNEXPLAINED = 0.2  # what a clause scores with no reading
_TRIED_AT_A_CLAUSE = 6
_PLAIN_FROM = 0.55


@dataclass(frozen=True)
class Choice:
    readings: Sequence[Reading]  # in the order of the message
    unexplained: Sequence[int]
    score: float  # for the average clause
    rivals: Sequence[Reading] = ()  # other requests that the same words may as well be

    @property
    def is_plain(self) -> bool:
        doubtful = [
            each
            for each in self.readings
            if each.kind in ("unanswerable", "objection")
            or (each.score < _PLAIN_FROM and each.kind not in ONLY_ACCOMPANY)
        ]
        return bool(self.readings) and not (self.unexplained or self.rivals or doubtful)


def choose(readings: Sequence[Reading], count: int, open_flow: str | None) -> Choice:
    """Branch and bound over `count` clauses."""
    usable = sorted((each for each in readings if each.is_sure_enough), key=lambda each: -each.score)
    starting = [[each for each in usable if each.clauses[0] == place][:_TRIED_AT_A_CLAUSE] for place in range(count)]
    ceiling = [
        max((each.score for each in usable if place in each.clauses), default=_UNEXPLAINED) for place in range(count)
    ]
    best: tuple[float, tuple[Reading, ...]] = (_UNEXPLAINED * count, ())

    def extend(place: int, chosen: tuple[Reading, ...], taken: frozenset[int], total: float) -> None:
        nonlocal best
        if total + sum(ceiling[later] for later in range(place, count) if later not in taken) <= best[0]:
            return
        if place == count:
            best = (total, chosen) if any(each.kind not in ONLY_ACCOMPANY for each in chosen) else best
            return
        for reading in () if place in taken else starting[place]:
            if taken.isdisjoint(reading.clauses) and all(_agree(reading, other, open_flow) for other in chosen):
                extend(
                    place + 1,
                    (*chosen, reading),
                    taken.union(reading.clauses),
                    total + reading.score * len(reading.clauses),
                )
        extend(place + 1, chosen, taken, total + _UNEXPLAINED * (place not in taken))

    extend(0, (), frozenset(), 0)
    total, chosen = best
    explained = {place for each in chosen for place in each.clauses}
    rivals = [other for each in chosen if each.kind == "request" for other in readings if _is_close(each, other)]
    return Choice(chosen, [place for place in range(count) if place not in explained], total / max(count, 1), rivals)


def _is_close(chosen: Reading, other: Reading) -> bool:
    is_rival = other.kind == "request" and other.clauses == chosen.clauses and other.label != chosen.label
    return is_rival and other.score >= chosen.score - chosen.margin


def _agree(one: Reading, other: Reading, open_flow: str | None) -> bool:
    return not (_contradicts(one, other, open_flow) or _contradicts(other, one, open_flow))


def _contradicts(one: Reading, other: Reading, open_flow: str | None) -> bool:
    match one.kind:
        case "consent":
            return other.kind in (*ABOUT_THE_TASK, "withdrawal", "consent")
        case "withdrawal":
            return other.kind in ABOUT_THE_TASK or (other.kind == "control" and other.label == "resume")
        case "refusal":
            return other.label == one.label and other.kind in ("request", "restated") and one.label != open_flow
        case "request" if (
            not one.stands_alone
        ):  # what is only stated, beside something that is asked for, is its context
            return other.kind in ("request", "question", "text", "answer") and other.label != one.label
        case "small_talk":
            return other.kind not in ("small_talk", "filler", "consent")
    return False


def clause_by_clause(readings: Sequence[Reading], count: int) -> float:
    """What the message scores as so many requests. A reading of the whole that cannot beat this need not be made."""
    alone = [each for each in readings if each.kind == "request" and each.is_sure_enough and each.stands_alone]
    best = [max((each.score for each in alone if each.clauses == (place,)), default=0) for place in range(count)]
    return sum(best) / count if count > 1 and all(best) else 0
