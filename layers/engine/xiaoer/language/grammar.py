"""
The closed classes of words that steer a conversation: stop, go on, not that, and also. What a message is about is
never decided here; that is learnt from the bot's examples. Everything takes normal text.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Literal

from xiaoer.language.normal import tokens
from xiaoer.language.packs import languages_in, pack

Cue = Literal[
    # Where a message is cut
    "joiner", "new_clause", "abbreviation",
    # Control words, each the whole of a clause but for its `lead` and `tail`
    "lead", "tail", "cancel", "resume", "repeat", "human", "skip", "stall", "pointing", "for_a_person", "calling_off",
    # Mood
    "question", "open_question", "proposal", "request", "negated", "supposed", "condition", "past_wish",
    "instead", "in_place_of", "correction", "personal", "pronoun", "another", "follow_up", "as_well",
    "foreign_service", "because",
    # Around a value
    "refused_before", "refused_after", "bound_before", "bound_after", "changed_to", "new_value", "is_given_as",
    "is_wrong", "count_of",
    "morning", "later_in_the_day", "field_name", "mind_changed", "pick_frame",
    "biggest", "smallest", "goods", "owned",
    "retort",
    "asks_to_know",
    "asks_after",
    "keeping",
    "at_a_loss",
    "in_general",
    "no_longer_wanted",
    "taking_back",
    "only_asked",
    "wants_it",
    "whereabouts", "already_done", "goods_come", "unwanted_goods", "own_order", "mistaken",
    # Consent
    "hedge", "modal", "alters", "deed_alone",
    # Picking
    "leaving_out", "all", "of_which", "other", "cheapest", "dearest", "newest", "oldest", "last", "middle", "position",
    "id_ends", "singles_out", "shown_as",
    # What a slot's name or title says that it holds
    "slot_reason", "slot_address", "slot_name", "slot_money", "slot_people", "slot_duration",
]  # fmt: skip
WordList = Literal[
    "affirm",
    "mild_affirm",
    "refuse",
    "courtesy",
    "glue",
    "farewell",
    "no_answer",
    "common",
    "deeds",
    "alike",
    "not_goods",
    "frame",
]


def finds(cue: Cue, text: str) -> re.Match[str] | None:
    return _pattern(cue, languages_in(text)).search(text)


def finds_all(cue: Cue, text: str) -> Iterator[re.Match[str]]:
    return _pattern(cue, languages_in(text)).finditer(text)


def opens_with(cue: Cue, text: str) -> re.Match[str] | None:
    return _pattern(cue, languages_in(text)).match(text)


def ends_with(cue: Cue, text: str) -> re.Match[str] | None:
    return _pattern(cue, languages_in(text), r"\s*$").search(text[-48:])


def is_only(cue: Cue, text: str) -> bool:
    """Whether the text is such words and nothing else, courtesy apart."""
    pattern = _pattern(cue, languages_in(text))
    return len(text) <= 80 and any(pattern.fullmatch(form) for form in _cores(plain(text)))


def plain(text: str) -> str:
    """Its words alone, with a space only where a word would otherwise run into the next."""
    return re.sub(r" (?=[^ -~])|(?<=[^ -~]) ", "", " ".join(tokens(text)))


def core(text: str) -> str:
    """Its words, less those that only lead in or round off."""
    return _cores(plain(text))[-1]


def _cores(words: str) -> list[str]:
    """A word that leads in elsewhere may be part of the phrase here, so each stage of trimming is kept."""
    starts, forms = [words], []
    while (lead := opens_with("lead", starts[-1])) and len(starts) < 8:
        starts.append(starts[-1][lead.end() :].lstrip())
    for form in starts:
        forms.append(form)
        for _ in range(5):
            if tail := ends_with("tail", form):
                forms.append(form := form[: -len(tail[0])].rstrip())
    return forms


def without_field_names(address: str) -> str:
    """One that is pasted from a form has the names of the form's fields in it."""
    return _pattern("field_name", languages_in(address)).sub(" ", address).strip()


def entries(name: WordList, text: str) -> list[str]:
    """Of the lists of the languages that the text is in."""
    return [entry.strip() for language in languages_in(text) for entry in pack(language).words[name].split(",")]


def is_made_of(name: WordList, text: str) -> bool:
    """Whether every word of the text is on the list, or is courtesy."""
    words, listed, place = tokens(text), phrases((name, "courtesy"), languages_in(text)), 0
    while place < len(words) and (found := listed.at(words, place)):
        place += found[1]
    return place >= len(words)


def deeds_of(title: str) -> list[str]:
    """The words for what a task with this title does, in the languages of the title: a swap is an exchange."""
    groups, holds = [group.split() for group in entries("deeds", title)], _holder(title)
    return [word for group in groups if any(map(holds, group)) for word in group]


def names_the_deed(text: str, title: str) -> bool:
    return any(map(_holder(text), deeds_of(title)))


def names_any_deed(text: str) -> bool:
    return bool(deeds_of(text))


def _holder(text: str) -> Callable[[str], bool]:
    words, characters = set(tokens(text)), text.replace("订单", "")
    return lambda word: (word in words or f"{word}s" in words) if word.isascii() else word in characters


def is_common(word: str) -> bool:
    """A word that any sentence may hold, so that it names no thing and no person."""
    return word in _common(languages_in(word))


class Phrases:
    """Finds listed phrases among tokens, the longest first."""

    def __init__(self, kinds: Mapping[tuple[str, ...], str]) -> None:
        self._kinds = kinds
        self._longest = max(map(len, kinds), default=0)

    def at(self, words: Sequence[str], place: int) -> tuple[str, int] | None:
        """The kind of the phrase that starts there, and its length."""
        for length in range(min(self._longest, len(words) - place), 0, -1):
            if kind := self._kinds.get(tuple(words[place : place + length])):
                return kind, length
        return None


@cache
def phrases(names: tuple[WordList, ...], languages: tuple[str, ...]) -> Phrases:
    """Of a phrase that is on two of the lists, the later counts."""
    listed = ((name, pack(language).words[name]) for name in names for language in languages)
    return Phrases({tokens(entry): name for name, words in listed for entry in words.split(",")})


@cache
def _common(languages: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word.strip() for language in languages for word in pack(language).words["common"].split(","))


@cache
def _pattern(cue: Cue, languages: tuple[str, ...], after: str = "") -> re.Pattern[str]:
    """Compiled when first needed. English is matched in ASCII mode, in which `\\b` sees an edge between 单 and A."""
    sources = [f"(?{'a' * source.isascii()}:{source})" for each in languages if (source := pack(each).cues[cue])]
    return re.compile(f"(?:{'|'.join(sources) or '(?!)'}){after}")
