"""The compact model as three ONNX graphs.

They are written out rather than traced, to place the rounding exactly. ONNX Runtime turns each rounded product into
an integer kernel on the CPU; elsewhere it runs in floating point and means the same.
"""

from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from yomiwake.engines.compact.entry_features import ENTRY_FEATURES
from yomiwake.engines.compact.network import DECODER, EMBEDDER, ENCODER
from yomiwake.engines.compact.text_features import TEXT_FEATURES
from yomiwake.training.compact.model import ACTIVATION_STEP, CompactModel

_PRODUCT_LEVELS = 63
"""Weights in products take 7 bits: with 8, processors without VNNI overflow."""
_TABLE_LEVELS = 127


def round_weights(model: CompactModel) -> CompactModel:
    """Make ``model`` compute in torch what its graphs will compute."""
    with torch.no_grad():
        layers = [(layer.weight, _PRODUCT_LEVELS) for layer in model.rounded_layers()]
        for weight, levels in (*layers, (model.text.weight, _TABLE_LEVELS), (model.entries.weight, _TABLE_LEVELS)):
            whole, scales = _rounded(weight, levels)
            weight.copy_(whole * scales[:, None])
    model.quantised = True
    return model


def write_graphs(model: CompactModel, folder: Path, *, temperature: float) -> None:
    with torch.no_grad():
        _encoder(model).save(folder / ENCODER)
        _embedder(model).save(folder / EMBEDDER)
        _decoder(model, temperature).save(folder / DECODER)


def _encoder(model: CompactModel) -> "_Graph":
    width, narrow = model.shape.width, model.shape.decoder_width
    dilations = sorted(set(model.shape.dilations))
    graph = _Graph(
        f"(int32[T,{TEXT_FEATURES}] text, int64[{len(dilations)},T,3] neighbours)"
        f" => (float[T,{narrow}] starts, float[T,{narrow}] ends)"
    )
    state = graph.rounded_linear(graph.normalise(graph.embed("text", model.text), model.shape.embedding), model.widen)
    for layer, dilation in zip(model.convolutions, model.shape.dilations, strict=True):
        neighbours = graph.op("Gather", "neighbours", graph.constant(np.int64(dilations.index(dilation))))
        window = graph.op("Flatten", graph.op("Gather", graph.normalise(state, width), neighbours))
        state = graph.op("Add", state, graph.op("Relu", graph.rounded_linear(window, layer)))
    normal = graph.normalise(state, width)
    graph.output("starts", graph.rounded_linear(normal, model.starts))
    graph.output("ends", graph.rounded_linear(normal, model.ends))
    return graph


def _embedder(model: CompactModel) -> "_Graph":
    narrow = model.shape.decoder_width
    graph = _Graph(f"(int32[K,{ENTRY_FEATURES}] entries) => (float[K,{narrow}] embedded)")
    summed = graph.normalise(graph.embed("entries", model.entries), model.shape.embedding)
    hidden = graph.op("Relu", graph.rounded_linear(summed, model.entry_hidden))
    graph.output("embedded", graph.rounded_linear(graph.normalise(hidden, narrow), model.entry_out))
    return graph


def _decoder(model: CompactModel, temperature: float) -> "_Graph":
    narrow = model.shape.decoder_width
    graph = _Graph(
        f"(float[T,{narrow}] starts, float[T,{narrow}] ends, float[K,{narrow}] embedded, int64[R] cursors,"
        " int64[R,2] history, int64[C] rows, int64[C] lasts, int64[C] kinds, int64[C] evidence) => (float[C] logits)"
    )
    op = graph.op
    start = op("Gather", "starts", "cursors")
    before = graph.linear(op("Flatten", op("Gather", "embedded", "history")), model.history)
    query = op("Add", start, graph.linear(op("Relu", op("Add", start, before)), model.query))
    span = op("Relu", op("Add", op("Gather", query, "rows"), op("Gather", "ends", "lasts")))
    evidence = op("Gather", graph.constant(model.evidence_table()), "evidence")
    products = op("Mul", span, op("Add", op("Gather", "embedded", "kinds"), evidence))
    sums = op("ReduceSum<keepdims=0>", products, graph.constant(np.array([1])))
    graph.output("logits", op("Mul", sums, graph.constant(np.float32(model.logit_scale / temperature))))
    return graph


def _rounded(weight: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    scales = weight.abs().amax(dim=1).clamp(min=1e-8) / levels
    return (weight / scales[:, None]).round().to(torch.int8), scales


class _Graph:
    """Collects lines of ONNX's text syntax. Each method returns the name of its result."""

    def __init__(self, signature: str) -> None:
        self._signature = signature
        self._lines: list[str] = []
        self._constants: list[onnx.TensorProto] = []

    def constant(self, value: Tensor | np.ndarray | np.generic) -> str:
        array = value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)
        self._constants.append(onnx.numpy_helper.from_array(array, f"c{len(self._constants)}"))
        return self._constants[-1].name

    def op(self, operator: str, *inputs: str) -> str:
        name = f"v{len(self._lines)}"
        self._lines.append(f"{name} = {operator}({', '.join(inputs)})")
        return name

    def output(self, name: str, value: str) -> None:
        self._lines.append(f"{name} = Identity({value})")

    def embed(self, ids: str, table: nn.Embedding) -> str:
        """The table stays in bytes. One product scales the rows that were looked up, and sums them."""
        whole, scales = _rounded(table.weight, _TABLE_LEVELS)
        rows = self.op("Cast<to=1>", self.op("Gather", self.constant(whole), ids))
        weights = self.op("Unsqueeze", self.op("Gather", self.constant(scales), ids), self.constant(np.array([1])))
        return self.op("Flatten", self.op("MatMul", weights, rows))

    def normalise(self, value: str, width: int) -> str:
        normal = self.op("LayerNormalization", value, self.constant(np.ones(width, np.float32)))
        return self.op("QuantizeLinear", normal, *self._activation_grid())

    def linear(self, value: str, layer: nn.Linear) -> str:
        return self.op("Gemm", value, self.constant(layer.weight.T), self.constant(layer.bias))

    def rounded_linear(self, rounded: str, layer: nn.Linear) -> str:
        whole, scales = _rounded(layer.weight, _PRODUCT_LEVELS)
        weight = self.op("DequantizeLinear<axis=1>", self.constant(whole.T), self.constant(scales))
        product = self.op("MatMul", self.op("DequantizeLinear", rounded, *self._activation_grid()), weight)
        # With an Add, ONNX Runtime would fuse the two into a floating-point Gemm first.
        return self.op("Sub", product, self.constant(-layer.bias))

    def save(self, path: Path) -> None:
        body = "\n".join(self._lines)
        model = onnx.parser.parse_model(
            f'<ir_version: 9, opset_import: ["" : 18]> {path.stem} {self._signature} {{{body}}}'
        )
        model.graph.initializer.extend(self._constants)
        onnx.checker.check_model(model)
        onnx.save(model, path)

    def _activation_grid(self) -> tuple[str, str]:
        return self.constant(np.float32(ACTIVATION_STEP)), self.constant(np.uint8(128))
