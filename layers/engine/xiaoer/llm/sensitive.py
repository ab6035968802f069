"""What the content filter looks for: the shop's words and patterns, and personal data."""

from collections import defaultdict
from collections.abc import Collection, Iterable

import regex

from xiaoer.llm.config import FilterConfig
from xiaoer.llm.rewriting import Rewriter, Rule

MASK = "***"
_NARROW = {
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},
    # Models like to set a number with spaces and hyphens that do not break.
    **dict.fromkeys((0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000), " "),
    **dict.fromkeys((*range(0x2010, 0x2016), 0x2212), "-"),
    0x2019: "'",
}
_LATIN = "[A-Za-z0-9]"
_WORD_START = rf"(?<!(?<!\\){_LATIN})"  # in a tool's JSON, the `n` of `\n` is no letter
_PHONES = (
    r"(?:(?:\+|00)?86[ -]?)?1[3-9][0-9](?:(?:[ -]?[0-9]){8}|(?:\.[0-9]{4}){2})",  # a Chinese mobile
    r"(?:0[0-9]{2,3}[ -]|\(0[0-9]{2,3}\) ?)[0-9]{3,4}[ -]?[0-9]{4}",  # a Chinese landline
    r"\+[1-9](?:[ .()-]{0,2}[0-9]){7,14}",  # international
    r"(?:\([2-9][0-9]{2}\) ?|[2-9][0-9]{2}[ .-])[0-9]{3}[ .-][0-9]{4}",  # North American
)
_CARDS = (
    r"[3-6][0-9]{3}(?:[0-9]{11,15}|(?:[ -][0-9]{4}){3}(?:[ -][0-9]{3})?)",
    r"3[47][0-9]{2}[ -][0-9]{6}[ -][0-9]{5}",  # American Express
    r"2[2-7][0-9]{2}(?:[0-9]{12}|(?:[ -][0-9]{4}){3})",  # Mastercard's newer range
)
_PERSONAL_DATA = {
    "email": r"[a-z0-9._%+-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,4}",
    "id_card": r"(?<![0-9])[1-8][0-9]{5} ?(?:19|20)[0-9]{2}(?:0[1-9]|1[0-2])[0-3][0-9] ?[0-9]{3}[0-9x](?![0-9])",
    "bank_card": rf"(?<![0-9])(?:{'|'.join(_CARDS)})(?![0-9])",
    "phone": rf"(?<![0-9])(?:{'|'.join(_PHONES)})(?![0-9])",
}


class Sensitive:
    def __init__(self, config: FilterConfig) -> None:
        kinds = {kind: pattern for kind, pattern in _PERSONAL_DATA.items() if kind in config.personal_data}
        parts = [f"(?:{_narrow_pattern(pattern)})" for pattern in config.patterns]
        parts += [f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items()]
        parts += _word_patterns({_narrow(word).strip().lower() for word in config.words})
        self._kinds = list(kinds)
        self._rule = Rule("|".join(parts)) if parts else None

    def personal_data_in(self, text: str) -> set[str]:
        matches = self._rule.pattern.finditer(_narrow(text)) if self._rule else ()
        return {_plain(match[0]) for match in matches if match.lastgroup in self._kinds}

    def masker(self, public: Collection[str] = ()) -> Rewriter | None:
        """`public` is personal data that may pass, as `personal_data_in` gives it."""

        def replace(match: regex.Match[str]) -> str:
            if match.lastgroup not in self._kinds:
                return MASK
            is_other_number = match.lastgroup == "bank_card" and not _is_card(match[0])
            return match[0] if is_other_number or _plain(match[0]) in public else MASK

        return Rewriter(self._rule, replace, _narrow) if self._rule else None

    def mask(self, text: str, public: Collection[str] = ()) -> str:
        masker = self.masker(public)
        return masker.feed(text, last=True) if masker else text


def _narrow(text: str) -> str:
    return text.translate(_NARROW)


def _narrow_pattern(pattern: str) -> str:
    """It is matched against narrowed text, where a full-width colon of its own would never be found."""

    def narrow(token: regex.Match[str]) -> str:
        return regex.escape(_narrow(token[1])) if ord(token[1]) in _NARROW else token[0]

    return regex.sub(r"\\?(.)", narrow, pattern)


def _plain(found: str) -> str:
    return regex.sub(r"[ ()+.-]", "", found.lower())


def _is_card(found: str) -> bool:
    """A last group of three is the end of a long number, or else the security code after a short one."""
    return _passes_luhn(_plain(found)) or _passes_luhn(_plain(regex.sub(r"[ -][0-9]{3}$", "", found)))


def _passes_luhn(digits: str) -> bool:
    """A card's check digit, which tells it from most order and parcel numbers of the same length."""
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(sum(divmod(value, 10)) for value in weighted) % 10 == 0


def _word_patterns(words: Collection[str]) -> list[str]:
    """A Latin word is matched whole, so that `ass` leaves `class` alone. Chinese has no such edges."""
    latin = {word for word in words if regex.match(_LATIN, word)}
    groups = ((_WORD_START, latin), ("", set(words) - latin))
    return [edge + _tree(group) for edge, group in groups if group]


def _tree(words: Iterable[str], previous: str = "") -> str:
    """Words share their beginnings, so the work at each place does not grow with the length of the list."""
    endings = defaultdict(list)
    for word in words:
        endings[word[:1]].append(word[1:])
    branches = [
        (r"\s{1,8}" if first == " " else regex.escape(first)) + _tree(rest, first)
        for first, rest in sorted(endings.items())
        if first
    ]
    if "" in endings:
        branches.append(f"(?!{_LATIN})" if regex.match(_LATIN, previous) else "")
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
