"""Words of the shop trade that mean alike. The encoder knows few of them across languages, and BM25 knows none."""

from xiaoer.language.en import search as english
from xiaoer.language.zh import search as chinese


def trade_meanings() -> dict[str, list[str]]:
    """For each word or phrase, the names of what it means."""
    meanings: dict[str, list[str]] = {}
    for line in filter(None, (english.MEANINGS + chinese.MEANINGS).splitlines()):
        name, words = line.split(": ")
        for word in words.split(", "):
            meanings.setdefault(word, []).append(name)
    return meanings
