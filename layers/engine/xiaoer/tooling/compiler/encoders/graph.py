"""Writes a BERT model as an ONNX graph with 8-bit weights, straight from its tensors."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

Tensors = Callable[[str], NDArray[np.float32]]
_RUNTIME = "com.microsoft"  # onnxruntime's fused operators
_TOKEN_DEPTHS = 0.5, 0.75, 0.9  # earlier, a token is still its spelling; at the end, it has blurred into its sentence


def bert_graph(tensor: Tensors, config: Mapping[str, Any], positions: int, *, first_token: bool) -> ModelProto:
    """From the embeddings of one text's pieces, to the mean of its tokens at each depth, and to each token."""
    graph = _Graph(tensor, config)
    states = [graph.embeddings("pieces", positions)]
    for number in range(config["num_hidden_layers"]):
        states.append(graph.layer(states[-1], f"encoder.layer.{number}"))
    tokens = graph.node("Sum", *(states[round(depth * (len(states) - 1))] for depth in _TOKEN_DEPTHS))
    if first_token:  # this model was trained to leave the text's meaning there
        only = graph.node("Gather", states[-1], np.array([0]), axis=1)
        states[-1] = graph.node("Expand", only, graph.node("Shape", "pieces"))
    means = graph.node("ReduceMean", graph.node("Concat", *states, axis=0), axes=[1], keepdims=0)
    width = config["hidden_size"]
    inputs = [helper.make_tensor_value_info("pieces", TensorProto.FLOAT, [1, "tokens", width])]
    outputs = [
        helper.make_tensor_value_info(means, TensorProto.FLOAT, [len(states), width]),
        helper.make_tensor_value_info(tokens, TensorProto.FLOAT, [1, "tokens", width]),
    ]
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    whole = helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants)
    return helper.make_model(whole, opset_imports=opsets, ir_version=8)


class _Graph:
    def __init__(self, tensor: Tensors, config: Mapping[str, Any]) -> None:
        self._tensor, self._config = tensor, config
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def embeddings(self, pieces: str, positions: int) -> str:
        places = self._tensor("embeddings.position_embeddings.weight")[:positions]
        places = places + self._tensor("embeddings.token_type_embeddings.weight")[0]
        length = self.node("Shape", pieces, start=1, end=2)
        return self._add_and_norm(
            pieces, self.node("Slice", places[None], np.array([0]), length, np.array([1])), "embeddings"
        )

    def layer(self, state: str, name: str) -> str:
        joined = self._dense(state, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        parts = [f"{joined}.{part}" for part in range(3)]
        self.nodes.append(helper.make_node("Split", [joined], parts, axis=2))
        mixed = self.node("MultiHeadAttention", *parts, domain=_RUNTIME, num_heads=self._config["num_attention_heads"])
        mixed = self._dense(mixed, f"{name}.attention.output.dense")
        state = self._add_and_norm(mixed, state, f"{name}.attention.output")
        wide = self.node("Gelu", self._dense(state, f"{name}.intermediate.dense"), domain=_RUNTIME)
        return self._add_and_norm(self._dense(wide, f"{name}.output.dense"), state, f"{name}.output")

    def _add_and_norm(self, first: str, second: str, name: str) -> str:
        scale, shift = (self._tensor(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        epsilon = self._config.get("layer_norm_eps", 1e-12)
        return self.node("SkipLayerNormalization", first, second, scale, shift, domain=_RUNTIME, epsilon=epsilon)

    def _dense(self, state: str, *names: str) -> str:
        weights, bias = (
            np.concatenate([self._tensor(f"{name}.{part}") for name in names]) for part in ("weight", "bias")
        )
        scales = np.maximum(np.abs(weights).max(axis=1) / 127, 1e-12).astype(np.float32)
        # Unsigned: with signed weights the sums overflow on processors that lack VNNI, and vectors drift by up to 20%.
        steps = np.ascontiguousarray(np.rint(weights.T / scales) + 128, dtype=np.uint8)
        zeros = np.full(len(scales), 128, dtype=np.uint8)
        return self.node("DynamicQuantizeMatMul", state, steps, scales, zeros, bias, domain=_RUNTIME)

    def _constant(self, value: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(value, f"c{len(self.constants)}"))
        return self.constants[-1].name
