"""The pieces are those that the `tokenizers` library gives, with the whole vocabulary."""

import json
import random

import pytest
from tokenizers import Tokenizer

from xiaoer.nlp.word_pieces import WordPieces
from xiaoer.tooling.compiler.encoders.spelling import write_word_pieces

LETTERS = "abcé茶壶#"
DICE = random.Random(0)
RUNS = sorted({"".join(DICE.choices(LETTERS, k=DICE.randint(2, 5))) for _ in range(300)})
TEXTS = ["", " ", "a" * 300, *("".join(DICE.choices(f"{LETTERS}{LETTERS}A  \n😀?", k=30)) for _ in range(300))]


def word_piece():
    words = [*LETTERS, *(run for run in RUNS if "#" not in run)]
    names = ["[UNK]", *words, *(f"##{word}" for word in words)]
    model = {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##"}
    cleaning = {"clean_text": True, "handle_chinese_chars": True, "strip_accents": None, "lowercase": True}
    return {
        "normalizer": {"type": "BertNormalizer", **cleaning},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "model": {**model, "max_input_chars_per_word": 100, "vocab": {name: n for n, name in enumerate(names)}},
    }


def unigram():
    dice, words = random.Random(1), [*LETTERS, *RUNS]
    names = ["<unk>", "▁", *words, *(f"▁{word}" for word in words)]
    marking = {"type": "Metaspace", "replacement": "▁", "add_prefix_space": True}
    return {
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"}, marking]},
        # Whole numbers add up exactly, so ties are real ones, and must be settled as the library settles them.
        "model": {"type": "Unigram", "unk_id": 0, "vocab": [[name, -float(dice.randint(3, 14))] for name in names]},
    }


@pytest.mark.parametrize("parts", [word_piece, unigram])
def test_any_text_is_cut_as_the_library_cuts_it(tmp_path, parts):
    tokenizer = {"version": "1.0", "added_tokens": [], **parts()}
    library = Tokenizer.from_str(json.dumps(tokenizer)).compile()
    old_ids, ours = write_word_pieces(tokenizer, tmp_path), WordPieces(tmp_path)
    for text in TEXTS:
        assert [old_ids[piece] for piece in ours.ids(text)] == library.encode(text).ids, text


def test_a_customer_cannot_type_a_special_piece(tmp_path):
    tokenizer = {"version": "1.0", **unigram(), "added_tokens": [{"id": 2 + len(LETTERS), "content": RUNS[0]}]}
    old_ids = write_word_pieces(tokenizer, tmp_path)
    pieces = {old_ids[piece] for piece in WordPieces(tmp_path).ids(f"😀{RUNS[0]}")}
    assert 2 + len(LETTERS) in set(old_ids) - pieces


def test_another_kind_of_tokenizer_is_named(tmp_path):
    with pytest.raises(ValueError, match="BPE, not WordPiece or Unigram"):
        write_word_pieces({"model": {"type": "BPE"}}, tmp_path)
