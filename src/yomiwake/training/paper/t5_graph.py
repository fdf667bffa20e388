"""T5's layers as ONNX operators, in float32, float16 or int8."""

from typing import Any, BinaryIO

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from yomiwake.engines.paper.network import HIDDEN
from yomiwake.errors import InputError
from yomiwake.training.onnx_graph import Graph
from yomiwake.training.paper.model import T5

_BLOCK = 128


class T5Graph(Graph):
    """The residual stream, the norms and the softmax are always float32.

    T5's activations overflow float16 on their way back into the residual stream, so under ``fp16`` the products that
    write to it are float32 too. Their weights are still stored in half.
    """

    def __init__(self, weights: BinaryIO, model: T5, precision: str) -> None:
        super().__init__("t5", opsets={"": 23, "com.microsoft": 1}, ir_version=11, weights=weights)
        self.config, self._precision = model.config, precision
        self.heads, self.head_size = model.config.num_heads, model.config.d_kv
        self.inner = np.float16 if precision == "fp16" else np.float32
        """The type of queries, keys and values, and so of the cache."""

    def table(self, weight: Tensor) -> str:
        return self.weight(_array(weight).astype(np.float32 if self._precision == "fp32" else np.float16))

    def rows(self, table: str, indices: str) -> str:
        return self.cast(self.op("Gather", table, indices), np.float32)

    def norm(self, hidden: str, module: Any, scale: float = 1.0) -> str:
        weight = self.weight(_array(module.weight * scale))
        return self.op("RMSNormalization", hidden, weight, epsilon=self.config.layer_norm_epsilon)

    def project(self, hidden: str, *modules: nn.Linear) -> str:
        """From a normalised state to the ``inner`` type. Several projections are made as one."""
        return self.product(hidden, torch.cat([module.weight for module in modules]), self.inner)

    def product(self, value: str, weight: Tensor, dtype: Any = np.float32) -> str:
        if self._precision == "int8":
            return self._int8_product(value, _array(weight))
        return self.op("MatMul", self.cast(value, dtype), self.cast(self.table(weight.T), dtype))

    def add_back(self, hidden: str, value: str, module: nn.Linear) -> str:
        return self.op("Add", hidden, self.product(value, module.weight))

    def feed_forward(self, hidden: str, layer: Any) -> str:
        dense, normed = layer.DenseReluDense, self.norm(hidden, layer.layer_norm)
        if not self.config.is_gated_act:
            return self.add_back(hidden, self._activate(self.project(normed, dense.wi)), dense.wo)
        gate, linear = (self.cast(self.project(normed, module), np.float32) for module in (dense.wi_0, dense.wi_1))
        return self.add_back(hidden, self.op("Mul", self._activate(gate), linear), dense.wo)

    def split_heads(self, value: str) -> str:
        """(rows, tokens, heads * size) to (rows, heads, tokens, size)."""
        return self.op("Transpose", self.op("Reshape", value, [0, 0, self.heads, self.head_size]), perm=[0, 2, 1, 3])

    def attend(self, queries: str, keys: str, values: str, bias: str) -> str:
        """From (rows, heads, tokens, size) to (rows, tokens, heads, size)."""
        scores = self.op("MatMul", queries, self.op("Transpose", keys, perm=[0, 1, 3, 2]))
        weights = self.op("Softmax", self.op("Add", self.cast(scores, np.float32), bias))
        return self.op("Transpose", self.op("MatMul", self.cast(weights, self.inner), values), perm=[0, 2, 1, 3])

    def position_bias(self, attention: Any, distances: str) -> str:
        """(heads, queries, keys), from each key's position less the query's. The decoder's hides what lies ahead."""
        reach = self.config.relative_attention_max_distance
        table = _array(attention.compute_bias(reach + 1, 2 * reach + 1)[0, :, reach]).copy()
        if attention.is_decoder:
            table[:, reach + 1 :] = HIDDEN
        columns = self.op("Add", self.op("Clip", distances, -reach, reach), reach)
        return self.op("Gather", self.weight(table), columns, axis=1)

    def _int8_product(self, value: str, weight: NDArray[np.float32]) -> str:
        """``value @ weight.T`` in 8 bits. Each block of a row has its own scale, so no row affects another."""
        outputs, inputs = weight.shape
        blocks = np.pad(weight, ((0, 0), (0, -inputs % _BLOCK))).reshape(outputs, -1, _BLOCK)
        scales = np.abs(blocks).max(-1).clip(min=1e-20) / np.float32(127)
        packed = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
        sizes: dict[str, Any] = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        return self.op("MatMulNBits", value, self.weight(packed), self.weight(scales), domain="com.microsoft", **sizes)

    def _activate(self, value: str) -> str:
        match self.config.dense_act_fn:
            case "relu":
                return self.op("Relu", value)
            case "gelu":
                return self.op("Gelu", value)
            case "gelu_new" | "gelu_pytorch_tanh":
                return self.op("Gelu", value, approximate="tanh")
            case "silu" | "swish":
                return self.op("Mul", value, self.op("Sigmoid", value))
        raise InputError(f"cannot export a T5 with the activation '{self.config.dense_act_fn}'")


def _array(tensor: Tensor) -> NDArray[np.float32]:
    return tensor.detach().float().cpu().numpy()
