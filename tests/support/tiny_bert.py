"""A BERT of two small layers with random weights, saved as Hugging Face saves one, and computed in plain numpy."""

import json
import string

import numpy as np
from safetensors.numpy import save_file
from scipy.special import erf, softmax

WIDTH, HEADS, LAYERS = 64, 4, 2
PIECES = ["[UNK]", "[CLS]", "[SEP]", *string.ascii_lowercase, *(f"##{letter}" for letter in string.ascii_lowercase)]
_DENSE = {
    **{f"attention.{name}": (WIDTH, WIDTH) for name in ("self.query", "self.key", "self.value", "output.dense")},
    "intermediate.dense": (2 * WIDTH, WIDTH),
    "output.dense": (WIDTH, 2 * WIDTH),
}


class TinyBert:
    def __init__(self, seed=0):
        random = np.random.default_rng(seed)
        tables = {"word": len(PIECES), "position": 40, "token_type": 2}
        shapes = {f"embeddings.{name}_embeddings.weight": (rows, WIDTH) for name, rows in tables.items()}
        norms = ["embeddings"]
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            norms += [f"{layer}.attention.output", f"{layer}.output"]
            for name, shape in _DENSE.items():
                shapes |= {f"{layer}.{name}.weight": shape, f"{layer}.{name}.bias": shape[:1]}
        shapes |= {f"{name}.LayerNorm.{part}": (WIDTH,) for name in norms for part in ("weight", "bias")}
        self.weights = {
            name: random.normal(name.endswith("LayerNorm.weight"), 0.12, shape).astype(np.float32)
            for name, shape in shapes.items()
        }

    def save(self, folder, **changes):
        folder.mkdir(parents=True, exist_ok=True)
        config = {"model_type": "bert", "hidden_act": "gelu", "hidden_size": WIDTH, "max_position_embeddings": 40}
        config |= {"num_attention_heads": HEADS, "num_hidden_layers": LAYERS, **changes}
        vocabulary = {piece: number for number, piece in enumerate(PIECES)}
        model = {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "vocab": vocabulary}
        tokenizer = {
            "version": "1.0",
            "added_tokens": [],
            "pre_tokenizer": {"type": "BertPreTokenizer"},
            "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
            "model": {**model, "max_input_chars_per_word": 100},
        }
        (folder / "config.json").write_text(json.dumps(config))
        (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
        save_file(self.weights, folder / "model.safetensors")
        return folder

    def tokens_of(self, word):
        """The last layer, a row for each token."""
        ids = [PIECES.index(piece) for piece in ("[CLS]", word[0], *(f"##{each}" for each in word[1:]), "[SEP]")]
        words, places, types = (
            self.weights[f"embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type")
        )
        state = self._norm(words[ids] + places[: len(ids)] + types[0], "embeddings")
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            query, key, value = (
                self._dense(state, f"{layer}.attention.self.{part}").reshape(len(ids), HEADS, -1).swapaxes(0, 1)
                for part in ("query", "key", "value")
            )
            mixed = softmax(query @ key.swapaxes(1, 2) / (WIDTH / HEADS) ** 0.5, axis=-1) @ value
            mixed = self._dense(mixed.swapaxes(0, 1).reshape(state.shape), f"{layer}.attention.output.dense")
            state = self._norm(state + mixed, f"{layer}.attention.output")
            wide = self._dense(state, f"{layer}.intermediate.dense")
            narrow = self._dense(wide * (1 + erf(wide / 2**0.5)) / 2, f"{layer}.output.dense")
            state = self._norm(state + narrow, f"{layer}.output")
        return state

    def _dense(self, state, name):
        return state @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _norm(self, state, name):
        standard = (state - state.mean(axis=1, keepdims=True)) / state.std(axis=1, keepdims=True)
        return standard * self.weights[f"{name}.LayerNorm.weight"] + self.weights[f"{name}.LayerNorm.bias"]
