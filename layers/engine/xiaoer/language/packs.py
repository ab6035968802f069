"""
What a language must supply. Customers mix languages, so the bot reads with every pack, and speaks with one.

A pack is a folder. Beside the code that `Pack` names, it holds `phrases/` (what the bot says), `examples.yaml` (small
talk) and `acts.yaml` (how people ask, state, correct and withdraw).
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from xiaoer.language.normal import has_chinese

if TYPE_CHECKING:
    from xiaoer.language.spans import Finder, Span

LANGUAGES = ("en", "zh")


@dataclass(frozen=True, kw_only=True)
class Pack:
    cues: dict[str, str]  # regular expressions over normal text; `grammar.Cue` names them
    words: dict[str, str]  # closed lists, with commas between their entries; `grammar.WordList` names them
    addresses: "Finder"
    dates: "Finder"
    times: "Finder"
    numbers: "Finder"
    spoken_digits: "Finder" = lambda text, today: ()
    names: Callable[[str, str], Iterable["Span"]]  # given the normal text, and the same with its capitals


def folder_of(language: str) -> Path:
    return Path(__file__).parent / language


def languages_in(text: str) -> tuple[str, ...]:
    """Chinese goes first, since its marks settle what a figure is: the 3 of 3点 is no count."""
    return ("zh", "en") if has_chinese(text) else ("en",)


def packs_for(text: str) -> list[Pack]:
    return [pack(language) for language in languages_in(text)]


@cache
def pack(language: str) -> Pack:
    found: Pack = import_module(f"xiaoer.language.{language}.pack").PACK
    return found
