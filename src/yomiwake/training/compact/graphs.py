"""The compact model as three ONNX graphs.

They are written out rather than traced, to place the rounding exactly. ONNX Runtime turns each rounded product into
an integer kernel on the CPU; elsewhere it runs in floating point and means the same. Each weight keeps its name in
torch, so that a bundle can be trained further.
"""

from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from yomiwake.engines.compact.decoding.network import DECODER, EMBEDDER, ENCODER, HISTORY
from yomiwake.engines.compact.features.vectors import ACTIVATION_STEP, ZERO_LEVEL
from yomiwake.training.compact.model import TAPS, CompactModel, FeatureSum
from yomiwake.training.onnx_graph import Graph

_PRODUCT_LEVELS = 63
"""Weights in products take 7 bits: with 8, processors without VNNI overflow."""
_TABLE_LEVELS = 127
_ACTIVATION_GRID = np.float32(ACTIVATION_STEP), np.uint8(ZERO_LEVEL)


def round_weights(model: CompactModel) -> CompactModel:
    """Make ``model`` compute in torch what its graphs will compute."""
    with torch.no_grad():
        layers = [(layer.weight, _PRODUCT_LEVELS) for layer in model.rounded_layers()]
        for weight, levels in (*layers, (model.text.weight, _TABLE_LEVELS), (model.entries.weight, _TABLE_LEVELS)):
            whole, scales = _rounded(weight, levels)
            weight.copy_(whole * scales[:, None])
    model.quantised = True
    return model


@torch.no_grad()
def write_graphs(model: CompactModel, folder: Path, *, temperature: float) -> None:
    _encoder(model).save(folder / ENCODER)
    _embedder(model).save(folder / EMBEDDER)
    _decoder(model, temperature).save(folder / DECODER)


def read_weights(folder: Path) -> dict[str, Tensor]:
    """The state of the model that was written, as it was rounded."""
    graphs = (onnx.load(folder / name, load_external_data=False).graph for name in (ENCODER, EMBEDDER, DECODER))
    stored = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for graph in graphs for each in graph.initializer
    }
    state = {}
    for name, value in stored.items():
        owner, _, part = name.rpartition(".")
        if part == "rows":
            state[f"{owner}.weight"] = value * stored[f"{owner}.scales"][:, None]
        elif part == "columns":
            state[f"{owner}.weight"] = (value * stored[f"{owner}.scales"]).T
        elif part == "negated_bias":
            state[f"{owner}.bias"] = -value
        elif part == "transposed":
            state[f"{owner}.weight"] = value.T
        elif part in ("bias", "combinations", "penalties"):
            state[name] = value
    return state


def _encoder(model: CompactModel) -> Graph:
    graph, shape = _Layers("encoder", model), model.shape
    dilations = sorted(set(shape.dilations))
    ids = graph.input("ids", np.int32, "characters", len(model.design.text_features))
    neighbours = graph.input("neighbours", np.int64, len(dilations), "characters", TAPS)
    state = graph.rounded_linear(graph.inputs(ids, model.text, model.widen, "characters"), model.widen)
    for layer, dilation in zip(model.convolutions, shape.dilations, strict=True):
        taps = graph.op("Gather", neighbours, np.int64(dilations.index(dilation)))
        window = graph.op("Flatten", graph.op("Gather", graph.normalise(state, shape.width), taps))
        state = graph.op("Add", state, graph.op("Relu", graph.rounded_linear(window, layer)))
    normal = graph.normalise(state, shape.width)
    graph.give("as_first", graph.rounded_linear(normal, model.as_first), "characters", shape.decoder_width)
    graph.give("as_last", graph.rounded_linear(normal, model.as_last), "characters", shape.decoder_width)
    return graph


def _embedder(model: CompactModel) -> Graph:
    graph, narrow = _Layers("embedder", model), model.shape.decoder_width
    ids = graph.input("ids", np.int32, "entries", len(model.design.entry_features))
    inputs = graph.inputs(ids, model.entries, model.entry_hidden, "entries")
    hidden = graph.op("Relu", graph.rounded_linear(inputs, model.entry_hidden))
    graph.give("embedded", graph.rounded_linear(graph.normalise(hidden, narrow), model.entry_out), "entries", narrow)
    return graph


def _decoder(model: CompactModel, temperature: float) -> Graph:
    graph, narrow = _Layers("decoder", model), model.shape.decoder_width
    op = graph.op
    as_first, as_last = (graph.input(name, np.float32, "characters", narrow) for name in ("as_first", "as_last"))
    embedded = graph.input("embedded", np.float32, "entries", narrow)
    cursors = graph.input("cursors", np.int64, "hypotheses")
    history = graph.input("history", np.int64, "hypotheses", HISTORY)
    rows, lasts, slots = (graph.input(name, np.int64, "candidates") for name in ("rows", "lasts", "slots"))
    evidence = graph.input("evidence", np.int64, "candidates", len(model.evidence))

    start = op("Gather", as_first, cursors)
    before = graph.linear(op("Flatten", op("Gather", embedded, history)), model.history)
    query = op("Add", start, graph.linear(op("Relu", op("Add", start, before)), model.query))
    span = op("Relu", op("Add", op("Gather", query, rows), op("Gather", as_last, lasts)))
    candidate, penalties = op("Gather", embedded, slots), []
    for group, table in enumerate(model.evidence_tables):
        numbers = op("Gather", evidence, np.int64(group), axis=1)
        candidate = op("Add", candidate, op("Gather", graph.part(table, "combinations", table()), numbers))
        if table.penalties.any():
            penalties.append(op("Gather", graph.part(table, "penalties", table.penalties), numbers))
    logits = op("Mul", op("ReduceSum", op("Mul", span, candidate), [1], keepdims=0), np.float32(model.logit_scale))
    for penalty in penalties:
        logits = op("Sub", logits, penalty)
    graph.give("logits", op("Div", logits, np.float32(temperature)), "candidates")
    return graph


def _rounded(weight: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    scales = weight.abs().amax(dim=1).clamp(min=1e-8) / levels
    return (weight / scales[:, None]).round().to(torch.int8), scales


class _Layers(Graph):
    """The model's layers as operators. Each method returns the name of its result."""

    def __init__(self, name: str, model: CompactModel) -> None:
        super().__init__(name, opsets={"": 18}, ir_version=9)
        self._names = {module: name for name, module in model.named_modules()}

    def part(self, owner: nn.Module, part: str, value: Tensor) -> str:
        return self.weight(value.numpy(force=True), name=f"{self._names[owner]}.{part}")

    def give(self, name: str, value: str, *shape: int | str) -> None:
        self.op("Identity", value, out=[self.output(name, np.float32, *shape)])

    def inputs(self, ids: str, table: FeatureSum, first_layer: nn.Linear, rows: str) -> str:
        """The normalised sum of the embeddings, and after it any pretrained vectors, which are a further input.

        The table stays in bytes. One product scales the rows that were looked up, and sums them.
        """
        whole, scales = _rounded(table.weight, _TABLE_LEVELS)
        found = self.cast(self.op("Gather", self.part(table, "rows", whole), ids), np.float32)
        weights = self.op("Unsqueeze", self.op("Gather", self.part(table, "scales", scales), ids), [1])
        normal = self.normalise(self.op("Flatten", self.op("MatMul", weights, found)), table.embedding_dim)
        if not (vector_width := first_layer.in_features - table.embedding_dim):
            return normal
        return self.op("Concat", normal, self.input("vectors", np.uint8, rows, vector_width), axis=1)

    def normalise(self, value: str, width: int) -> str:
        normal = self.op("LayerNormalization", value, np.ones(width, np.float32))
        return self.op("QuantizeLinear", normal, *_ACTIVATION_GRID)

    def linear(self, value: str, layer: nn.Linear) -> str:
        return self.op(
            "Gemm", value, self.part(layer, "transposed", layer.weight.T), self.part(layer, "bias", layer.bias)
        )

    def rounded_linear(self, rounded: str, layer: nn.Linear) -> str:
        whole, scales = _rounded(layer.weight, _PRODUCT_LEVELS)
        weight = self.op(
            "DequantizeLinear", self.part(layer, "columns", whole.T), self.part(layer, "scales", scales), axis=1
        )
        product = self.op("MatMul", self.op("DequantizeLinear", rounded, *_ACTIVATION_GRID), weight)
        # With an Add, ONNX Runtime would fuse the two into a floating-point Gemm first.
        return self.op("Sub", product, self.part(layer, "negated_bias", -layer.bias))
