"""Cuts a tokenizer down to the scripts that a bot's languages are written in."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any

# By the first word of their letters' Unicode names. ASCII, digits, punctuation and emoji are always kept.
_WRITTEN_IN = {
    "ASCII": "en id ms sw",
    "CJK": "zh yue ja",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "KATAKANA-HIRAGANA": "ja",
    "HANGUL": "ko",
    "THAI": "th",
    "LATIN": "ca cs da de es et fi fr hr hu it lt lv nb nl no pl pt ro sk sl sv tl tr vi",
    "CYRILLIC": "be bg kk mk mn ru uk",
    "ARABIC": "ar fa ur",
    "DEVANAGARI": "hi mr ne",
    "GREEK": "el",
    "HEBREW": "he",
}


def scripts_of(languages: Sequence[str]) -> list[str] | None:
    """None stands for every script: nothing is cut for a language that is not listed."""
    codes = {language.partition("-")[0] for language in languages}
    if codes - set(" ".join(_WRITTEN_IN.values()).split()):
        return None
    return [script for script, written in _WRITTEN_IN.items() if script == "ASCII" or codes & set(written.split())]


def has_own_script(language: str) -> bool:
    return bool(set(scripts_of([language]) or ()) - {"ASCII", "LATIN"})


def cut(tokenizer: dict[str, Any], scripts: Sequence[str] | None) -> Sequence[int]:
    """Changes a tokenizer.json in place, and returns the old id of each piece that it still has."""
    model = tokenizer["model"]
    tokenizer.update(padding=None, truncation=None, post_processor=None)
    if model["type"] != "Unigram":  # WordPiece vocabularies are small already
        return range(max([*model["vocab"].values(), *(token["id"] for token in tokenizer["added_tokens"])]) + 1)
    special = {token["id"] for token in tokenizer["added_tokens"]}
    kept = [old for old, (piece, _) in enumerate(model["vocab"]) if old in special or _is_in(piece, scripts)]
    new_ids = {old: new for new, old in enumerate(kept)}
    model["vocab"] = [[model["vocab"][old][0], round(model["vocab"][old][1], 4)] for old in kept]
    model["unk_id"] = new_ids[model["unk_id"]]
    for token in tokenizer["added_tokens"]:
        token["id"] = new_ids[token["id"]]
    return kept


def _is_in(piece: str, scripts: Sequence[str] | None) -> bool:
    found = set(map(_script, piece)) - {None}
    is_accented_letter = len(piece) == 1 and found == {"LATIN"}  # "café" is English too
    return scripts is None or is_accented_letter or found.issubset(scripts)


@cache
def _script(character: str) -> str | None:
    is_letter = unicodedata.category(character)[0] in "LM" and not character.isascii()
    return unicodedata.name(character, "").partition(" ")[0] if is_letter else None
