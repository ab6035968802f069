"""Words that correct one number of an address: "it's 16, not 14", "16 Elm Road", "sorry, flat 5", 是9楼."""

import re
from typing import NamedTuple

from xiaoer.language import grammar
from xiaoer.language.normal import normal, tokens
from xiaoer.language.utterance import Utterance

_NUMBER = re.compile(r"(?<![0-9a-z])\d+[a-z]?(?![0-9a-z])", re.IGNORECASE | re.ASCII)
_LONGEST = 200  # characters of a message that only corrects a part


class Change(NamedTuple):
    old: str  # as the address has it, where it stands once
    new: str  # as typed


def corrected_part(utterance: Utterance, held: str, *, may_guess: bool) -> Change | None:
    """With `may_guess`, a number that says nothing of its place takes that of the only one as long as itself."""
    typed = utterance.normal.typed
    if len(typed) > _LONGEST or not _says_nothing_else(utterance, held) or _is_another_address(utterance, held):
        return None
    had, said = list(_NUMBER.finditer(held)), list(_NUMBER.finditer(typed))
    fresh = [each for each in said if each[0].lower() not in [old[0].lower() for old in had]]
    if len(fresh) != 1 or _is_turned_down(fresh[0]):
        return None
    new, refused = fresh[0], [each[0].lower() for each in said if _is_turned_down(each)]
    rest = _NUMBER.sub(" ", utterance.text)
    is_bare = (
        grammar.finds("correction", rest) and grammar.is_made_of("frame", rest) and not grammar.is_only("stall", rest)
    )
    candidates = (
        [each for each in had if each[0].lower() in refused],
        [each for each in had if _stand_alike(new, each)],
        [each for each in had if len(each[0]) == len(new[0]) and is_bare and may_guess],
    )
    old = next((found[0] for found in candidates if len(found) == 1), None)
    return Change(old[0], new[0]) if old and held.rfind(old[0]) == old.start() else None


def _says_nothing_else(utterance: Utterance, held: str) -> bool:
    """Unlike "can it come by the 15th?" and "leave it with flat 4"."""
    if utterance.whole.is_question or any(span.kind not in ("number", "date", "address") for span in utterance.spans):
        return False
    of_the_address = set(tokens(normal(held)))
    rest = [word for word in tokens(_NUMBER.sub(" ", utterance.text)) if word not in of_the_address]
    return grammar.is_made_of("frame", " ".join(rest))


def _is_turned_down(number: re.Match[str]) -> bool:
    """As in "not 14" and "not flat 3"."""
    before = normal(number.string[: number.start()])
    forms = (before, re.sub(r"\b(?!not?\b|its?\b|is\b)[a-z]+ $", "", before))
    return any(grammar.ends_with("refused_before", form) for form in forms)


def _is_another_address(utterance: Utterance, held: str) -> bool:
    """One that differs in more than its numbers, or that is given in full."""
    whole = _NUMBER.sub("0", held).lower()
    given = (_NUMBER.sub("0", utterance.words_of(span)).lower() for span in utterance.spans if span.kind == "address")
    return any(each == whole or each not in whole for each in given)


def _stand_alike(new: re.Match[str], old: re.Match[str]) -> bool:
    """With the same word before them, such as "flat", or the same after them, such as "Elm Road" or 楼."""
    before = [tokens(normal(each.string[: each.start()]))[-1:] for each in (new, old)]
    following = re.split(r"[,，\d]", new.string[new.end() :], maxsplit=1)[0]
    said, held = tokens(grammar.core(normal(following))), tokens(normal(old.string[old.end() :]))
    has_a_label = before[0] == before[1] and any(word.isascii() and word.isalpha() for word in before[0])
    return has_a_label or (bool(said) and held[: len(said)] == said)
