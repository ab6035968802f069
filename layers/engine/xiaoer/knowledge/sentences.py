"""Where sentences end, in Chinese and English."""

import re
from itertools import pairwise

from xiaoer.base.text import HAN

WIDE = f"{HAN}\u3000-\u303f\uff00-\uff60"
_WIDE = re.compile(f"[{WIDE}]+")
_CLOSERS = "\"'”’)）」』】\\]"
_END = re.compile(rf"[。！？]+[{_CLOSERS}]*\s*|[.!?][{_CLOSERS}]*\s+(?![a-z\s])|[!?](?=[{HAN}])|\n+")
# A full stop after an initial, a title or the number of a list item ends nothing.
_NO_END = re.compile(r"(?:(?<![\w'’])(?:[A-Za-z]|Mrs?|Ms|Dr|St|No|Inc|Ltd|Co|vs|approx)|(?:^|\n)\d{1,2})\.$")
_PAUSES = [re.compile(r"[;；]\s*"), re.compile(r"[，、]|[,:]\s+"), re.compile(r"\s+")]
_LONGEST = 450  # in `size`: about what the encoder reads


def size(text: str) -> int:
    """Length in letters, where a Chinese character says as much as three."""
    return 3 * len(text) - 2 * len(_WIDE.sub("", text))


def sentences(text: str) -> list[str]:
    """Joined again, they are the text. One that is too long is cut at its pauses."""
    ends = [
        end.end()
        for end in _END.finditer(text)
        if "\n" in end[0] or not _NO_END.search(text[max(end.start() - 8, 0) : end.start() + 1])
    ]
    whole = (text[start:end] for start, end in pairwise([0, *ends, len(text)]))
    return [part for sentence in whole if sentence for part in _shortened(sentence)]


def _shortened(sentence: str) -> list[str]:
    if size(sentence) <= _LONGEST:
        return [sentence]
    middle, reach = len(sentence) // 2, min(len(sentence) // 4, _LONGEST)
    found = ([each.end() for each in pause.finditer(sentence, middle - reach, middle + reach)] for pause in _PAUSES)
    cut = min(next(filter(None, found), [middle]), key=lambda place: abs(place - middle))
    return [*_shortened(sentence[:cut]), *_shortened(sentence[cut:])]
