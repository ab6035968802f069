"""The sentence encoder as it is served: a tokenizer, a table of word pieces and an ONNX graph. No torch."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from xiaoer.base.text import narrow
from xiaoer.nlp.word_pieces import WordPieces

FOLDER = "encoder"  # in a compiled bot
_LONGEST_PIECE = 16  # characters; what lies past max_tokens of them is never read
_REMEMBERED = 32


@dataclass(frozen=True)
class Encoding:
    layers: NDArray[np.float32]  # the mean of the text's tokens as they enter the model, and after each of its layers
    tokens: NDArray[np.float32]  # a row for each word piece, with what it means in this text
    surprises: NDArray[np.floating] | None  # how rare each of those pieces is in ordinary text, in nats


class Encoder:
    def __init__(self, folder: Path) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # else it reports to Microsoft, and keeps a device id
        import onnxruntime

        about = json.loads((folder / "encoder.json").read_bytes())
        self.folder = folder
        self.id: str = about["id"]  # the same id gives the same vectors
        self.dimensions: int = about["dimensions"]
        self.max_tokens: int = about["max_tokens"]  # of a text, as `count_tokens` counts; the rest is not read
        self._start, self._end = about["start"], about["end"]
        self._word_pieces = WordPieces(folder)
        # Mapped, so that only the pieces that customers use are ever read from the disk.
        self._pieces = np.load(folder / "pieces.npy", mmap_mode="r")
        self._scales = np.load(folder / "scales.npy", mmap_mode="r")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # written fused
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
        # The planner and then the search read the same message.
        self.read = lru_cache(_REMEMBERED)(self._read)

    @classmethod
    def of_bot(cls, compiled: Path) -> "Encoder | None":
        return cls(compiled / FOLDER) if (compiled / FOLDER).is_dir() else None

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row of unit length for each text. A text's vector does not depend on the texts beside it."""
        rows = np.empty((len(texts), self.dimensions), dtype=np.float32)
        for row, text in zip(rows, texts, strict=True):
            row[:] = self.layers(text)[-1]
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        return rows

    def layers(self, text: str) -> NDArray[np.float32]:
        return self.read(text).layers

    def count_tokens(self, text: str) -> int:
        return len(self._ids(text))

    def _ids(self, text: str) -> list[int]:
        whole = narrow(text).encode(errors="replace").decode()  # JSON can carry half of a surrogate pair
        return self._word_pieces.ids(whole)

    def _read(self, text: str) -> Encoding:
        ids = [self._start, *self._ids(text[: self.max_tokens * _LONGEST_PIECE])[: self.max_tokens], self._end]
        packed = self._pieces[ids]  # two 4-bit numbers a byte, in blocks that share a scale
        steps = np.concatenate([packed >> 4, packed & 15], axis=-1).astype(np.float32) - 8
        pieces = (steps * self._scales[ids]).reshape(1, len(ids), -1)
        means, tokens = self._session.run(None, {"pieces": pieces})
        return Encoding(means, tokens[0, 1:-1], self._word_pieces.surprises(ids[1:-1]))
