"""From a model's folder, as Hugging Face keeps it, to the files that `Encoder` reads."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import save_model
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from xiaoer.tooling.compiler.encoders.graph import Tensors, bert_graph
from xiaoer.tooling.compiler.encoders.spelling import write_word_pieces
from xiaoer.tooling.compiler.encoders.vocabulary import cut

_POSITIONS = 128  # what sentence models are trained on
_BLOCK = 32  # numbers of a piece's embedding that share a scale
_ROWS_AT_ONCE = 8192


class UnusableModel(Exception):
    pass


def convert(model: Path, scripts: Sequence[str] | None, name: str, out: Path) -> None:
    try:
        config = json.loads((model / "config.json").read_bytes())
        kind = config.get("model_type"), config.get("hidden_act"), config.get("position_embedding_type", "absolute")
        if kind != ("bert", "gelu", "absolute"):
            raise UnusableModel(f"it is {kind[0]} with {kind[1]} and {kind[2]} positions, not a plain BERT")
        with safe_open(model / "model.safetensors", "numpy") as weights:
            prefix = "bert." if any(key.startswith("bert.") for key in weights.keys()) else ""  # noqa: SIM118
            about = _write(
                model, config, lambda key: weights.get_tensor(prefix + key).astype(np.float32, copy=False), scripts, out
            )
    except (KeyError, TypeError, ValueError, IndexError, SafetensorError) as error:
        raise UnusableModel(f"its files are damaged or of another kind ({error})") from error
    (out / "encoder.json").write_text(json.dumps({"id": name, **about}), encoding="utf-8")


def _write(model: Path, config: Any, tensor: Tensors, scripts: Sequence[str] | None, out: Path) -> dict[str, int]:
    tokenizer = json.loads((model / "tokenizer.json").read_bytes())
    start, end = Tokenizer.from_file(str(model / "tokenizer.json")).compile().encode("", padding=None).ids
    old_ids = cut(tokenizer, scripts)
    kept = [old_ids[each] for each in write_word_pieces(tokenizer, out)]
    table = tensor("embeddings.word_embeddings.weight")
    parts = [_in_four_bits(table[kept[at : at + _ROWS_AT_ONCE]]) for at in range(0, len(kept), _ROWS_AT_ONCE)]
    for file, arrays in zip(("pieces.npy", "scales.npy"), zip(*parts, strict=True), strict=True):
        np.save(out / file, np.concatenate(arrays))
    positions = min(_POSITIONS, config["max_position_embeddings"])
    pooling = model / "1_Pooling/config.json"
    first_token = pooling.is_file() and bool(json.loads(pooling.read_bytes()).get("pooling_mode_cls_token"))
    graph = bert_graph(tensor, config, positions, first_token=first_token)
    # Weights in a file of their own are mapped, where those in the graph would be parsed and copied.
    save_model(graph, out / "model.onnx", save_as_external_data=True, location="weights.bin")
    (out / "weights.bin").chmod(0o644)  # onnx keeps it to its owner, and Lambda runs as another user
    return {
        "dimensions": table.shape[1],
        "max_tokens": positions - 2,
        "start": kept.index(start),
        "end": kept.index(end),
    }


def _in_four_bits(rows: NDArray[np.float32]) -> tuple[NDArray[np.uint8], NDArray[np.float16]]:
    """Steps run from -8 to 7, so the scale takes the sign that puts a block's largest number on -8."""
    blocks = rows.reshape(len(rows), -1, _BLOCK)
    largest = np.take_along_axis(blocks, np.abs(blocks).argmax(axis=-1, keepdims=True), axis=-1)
    scales = (largest / -8).astype(np.float16)
    steps = (np.rint(blocks / np.where(scales == 0, 1, scales)).clip(-8, 7) + 8).astype(np.uint8)
    return steps[..., : _BLOCK // 2] * np.uint8(16) + steps[..., _BLOCK // 2 :], scales
