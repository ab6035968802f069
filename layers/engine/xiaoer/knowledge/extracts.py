"""The few sentences of a passage that answer."""

from collections.abc import Sequence
from itertools import groupby

from xiaoer.knowledge.entries import Entry
from xiaoer.knowledge.sentences import size

_SHORT = 350  # in `size`: this much is read at a glance, so cutting it could only lose a condition
_LONGEST = 750
_MOST = 3  # sentences, once past _SHORT
_NEXT, _PREVIOUS = 0.25, 0.1  # added for the neighbours of the best sentence, which often finish its thought


def extract(entry: Entry, scores: Sequence[float]) -> str:
    """`scores` says how well each of the entry's units matches."""
    statements = entry.statements
    is_list = "\n" in entry.text  # half of a procedure is no answer
    if entry.questions or size(entry.text) <= (_LONGEST if is_list else _SHORT):
        return entry.text
    best = max(range(len(statements)), key=scores.__getitem__)
    favour = {best + 1: _NEXT, best - 1: _PREVIOUS, best: 1}
    kept: list[int] = []
    length = 0
    for place in sorted(range(len(statements)), key=lambda place: -scores[place] - favour.get(place, 0)):
        length += size(statements[place])
        if kept and length > (_LONGEST if len(kept) < _MOST else _SHORT):
            break
        kept.append(place)
    runs = groupby(enumerate(sorted(kept)), key=lambda pair: pair[1] - pair[0])
    return ("\n" if is_list else " … ").join("".join(statements[place] for _, place in run).strip() for _, run in runs)
