"""Words that correct one number of an address: "it's 16, not 14", "16 Elm Road", "sorry, flat 5", 是9楼."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from xiaoer.language import grammar
from xiaoer.language.utterance import Utterance

_NUMBER = re.compile(r"(?<![0-9a-z])\d+[a-z]?(?![0-9a-z])", re.IGNORECASE | re.ASCII)
_LONGEST = 200  # characters of a message that only corrects a part


class Change(NamedTuple):
    old: str  # as the address has it, where it stands once
    new: str  # as typed


def corrected_part(utterance: Utterance, held: str, *, may_guess: bool) -> Change | None:
    """With `may_guess`, a number that says nothing of its place takes that of the only one as long as itself."""
    typed = utterance.normal.typed
    if len(typed) > _LONGEST or any(span.kind not in ("number", "date", "address") for span in utterance.spans):
        return None
    had, said = list(_NUMBER.finditer(held)), list(_NUMBER.finditer(typed))
    known = {each[0].lower() for each in had}
    fresh = [each for each in said if each[0].lower() not in known]
    if len(fresh) != 1 or _is_another_address(utterance, held):
        return None
    new, again = fresh[0], {each[0].lower() for each in said} & known
    is_corrected = grammar.finds("correction", utterance.text) or grammar.finds("leaving_out", utterance.text)
    turned_down = [each for each in had if each[0].lower() in again] if is_corrected else []
    as_long = [each for each in had if len(each[0]) == len(new[0])] if is_corrected and may_guess else []
    candidates = (_in_the_same_place(new, had), turned_down, as_long if _is_bare(utterance, new) else [])
    old = next((found[0] for found in candidates if len(found) == 1), None)
    return Change(old[0], new[0]) if old and held.rfind(old[0]) == old.start() else None


def _is_another_address(utterance: Utterance, held: str) -> bool:
    """One that differs in more than its numbers, or that is given in full."""
    whole = _NUMBER.sub("0", held).lower()
    given = (_NUMBER.sub("0", utterance.words_of(span)).lower() for span in utterance.spans if span.kind == "address")
    return any(each == whole or each not in whole for each in given)


def _is_bare(utterance: Utterance, number: re.Match[str]) -> bool:
    return grammar.is_made_of("frame", utterance.text.replace(number[0].lower(), " "))


def _in_the_same_place(new: re.Match[str], had: Sequence[re.Match[str]]) -> list[re.Match[str]]:
    """Those with the same word beside them, such as "flat", "Elm" or 楼."""
    return [each for each in had if _neighbours(each) & _neighbours(new)]


def _neighbours(number: re.Match[str]) -> set[str]:
    text = number.string.lower()
    before = re.search(r"[a-z]{3,}(?= $)", text[: number.start()])
    after = re.match(r" ?([a-z]{3,}|[^\W\x00-\x7f])", text[number.end() :])
    return {*([f"{before[0]} #"] if before else ()), *([f"# {after[1]}"] if after else ())}
