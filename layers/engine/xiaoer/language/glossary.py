"""Words of the shop trade that mean alike. The encoder knows few of them across languages, and BM25 knows none."""

from xiaoer.language.en import search as english
from xiaoer.language.zh import search as chinese

# Special cases, with the meanings that bring each up. "Return postage" is not what a plain question on postage wants.
CASES = {
    "after the sale": "return refund exchange unwanted damaged wrong opened route warranty repair",
    "overseas": "abroad customs",
    "in bulk": "wholesale",
}


def trade_meanings() -> dict[str, list[str]]:
    """For each word or phrase, the names of what it means."""
    meanings: dict[str, list[str]] = {}
    for line in filter(None, (english.MEANINGS + chinese.MEANINGS).splitlines()):
        name, words = line.split(": ")
        for word in words.split(", "):
            meanings.setdefault(word, []).append(name)
    for names in meanings.values():
        names.extend([case for case, members in CASES.items() if set(members.split()) & set(names)])
    return meanings
