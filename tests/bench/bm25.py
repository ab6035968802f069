"""Textbook BM25, as the baseline that the search is compared with. It shares no code with the search."""

import math
import re
from collections import Counter, defaultdict

from Stemmer import Stemmer

K1, B = 1.2, 0.75
_RUNS = re.compile(r"([\u3400-\u9fff]+)|([^\W\u3400-\u9fff]+)")
_STEMMER = Stemmer("english")


def tokens(text):
    """English by Snowball stems, and Chinese as characters and pairs."""
    for chinese, word in _RUNS.findall(text.lower()):
        yield from [_STEMMER.stemWord(word)] if word else [*chinese, *map(str.__add__, chinese, chinese[1:])]


class Bm25:
    def __init__(self, texts):
        counts = [Counter(tokens(text)) for text in texts]
        usual = sum(each.total() for each in counts) / len(counts)
        self.size, self.postings = len(counts), defaultdict(dict)
        for number, each in enumerate(counts):
            damping = K1 * (1 - B + B * each.total() / usual)
            for token, times in each.items():
                self.postings[token][number] = times * (K1 + 1) / (times + damping)

    def best(self, question):
        """The number of the best text, or None if no word matches."""
        scores = Counter()
        for holders in (self.postings.get(token, {}) for token in tokens(question)):
            rarity = math.log(1 + (self.size - len(holders) + 0.5) / (len(holders) + 0.5))
            scores.update({number: rarity * strength for number, strength in holders.items()})
        return max(scores, key=scores.get, default=None)
