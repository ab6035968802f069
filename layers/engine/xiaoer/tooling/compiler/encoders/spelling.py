"""Splits a tokenizer.json into the files that `WordPieces` reads."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from xiaoer.nlp.word_pieces import LIKELIHOODS, SPELLER, VOCABULARY

# White space marks what no word can hold.
_WORD_START, _UNKNOWN, _SPECIAL = " ", "\n", "\t"


def write_word_pieces(tokenizer: dict[str, Any], out: Path) -> list[int]:
    """Returns the tokenizer's id of each piece, in their new order."""
    model = tokenizer["model"]
    if model["type"] == "Unigram":
        pieces, letters, spelling = _unigram(model)
    elif model["type"] == "WordPiece":
        pieces, letters, spelling = _word_piece(model)
    else:
        raise ValueError(f"its tokenizer is {model['type']}, not WordPiece or Unigram")
    for token in tokenizer["added_tokens"]:
        if token["id"] not in letters:
            pieces[token["id"]] = _SPECIAL + token["content"]
    order = sorted(pieces, key=pieces.__getitem__)
    _write(out / SPELLER, {**tokenizer, "added_tokens": [], "decoder": None, "model": {**model, **spelling}})
    _write(out / VOCABULARY, {"letters": [pieces[old] for old in letters], "pieces": [pieces[old] for old in order]})
    if model["type"] == "Unigram":
        np.save(out / LIKELIHOODS, np.array([model["vocab"][old][1] for old in order]))
    return order


def _unigram(model: dict[str, Any]) -> tuple[dict[int, str], list[int], dict[str, Any]]:
    """The pieces by id, the ids of those that are one letter, and a model of these alone."""
    pieces = {old: piece for old, (piece, _) in enumerate(model["vocab"])} | {model["unk_id"]: _UNKNOWN}
    letters = [old for old, piece in pieces.items() if len(piece) == 1]
    return (
        pieces,
        letters,
        {"vocab": [model["vocab"][old] for old in letters], "unk_id": letters.index(model["unk_id"])},
    )


def _word_piece(model: dict[str, Any]) -> tuple[dict[int, str], list[int], dict[str, Any]]:
    inner, names = model["continuing_subword_prefix"], {old: name for name, old in model["vocab"].items()}
    pieces = {
        old: name.removeprefix(inner) if name.startswith(inner) and name != inner else _WORD_START + name
        for old, name in names.items()
    } | {model["vocab"][model["unk_token"]]: _UNKNOWN}
    letters = [old for old, piece in pieces.items() if len(piece.removeprefix(_WORD_START)) == 1]
    return pieces, letters, {"vocab": {names[old]: new for new, old in enumerate(letters)}}


def _write(path: Path, document: Any) -> None:
    path.write_text(json.dumps(document, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")
