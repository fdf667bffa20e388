"""The encoder and the decoder that ``paper.network`` runs. It describes their inputs and outputs."""

from pathlib import Path

import numpy as np

from yomiwake.engines.paper.network import graph_file
from yomiwake.engines.paper.vocabulary import FIRST_TEXT
from yomiwake.training.paper.model import T5
from yomiwake.training.paper.t5_graph import T5Graph


def write_graphs(model: T5, folder: Path, precision: str) -> None:
    for part, build in (("encoder", _encoder), ("decoder", _decoder)):
        path = folder / graph_file(part, precision)
        with path.with_suffix(".weights").open("wb") as weights:
            graph = T5Graph(weights, model, precision)
            build(graph, model)
            graph.save(path)


def _encoder(graph: T5Graph, model: T5) -> None:
    tokens = graph.input("tokens", np.int64, "sources", "length")
    padding = graph.input("padding", np.float32, "sources", 1, 1, "length")
    distances = graph.input("distances", np.int64, "length", "length")
    hidden, bias = graph.rows(graph.table(model.shared.weight), tokens), ""
    for block in model.encoder.block:
        layer, feed_forward = block.layer
        attention, normed = layer.SelfAttention, graph.norm(hidden, layer.layer_norm)
        if attention.has_relative_attention_bias:
            bias = graph.op("Add", graph.position_bias(attention, distances), padding)
        q, k, v = (graph.split_heads(graph.project(normed, each)) for each in (attention.q, attention.k, attention.v))
        attended = graph.op("Reshape", graph.attend(q, k, v, bias), [0, 0, -1])
        hidden = graph.feed_forward(graph.add_back(hidden, attended, attention.o), feed_forward)
    hidden = graph.norm(hidden, model.encoder.final_layer_norm)
    for index, block in enumerate(model.decoder.block):
        attention = block.layer[1].EncDecAttention
        for name, module in (("keys", attention.k), ("values", attention.v)):
            heads = graph.split_heads(graph.project(hidden, module))
            graph.op("Identity", heads, out=[graph.output(f"{name}.{index}", graph.inner)])


def _decoder(graph: T5Graph, model: T5) -> None:
    heads, size = graph.heads, graph.head_size
    tokens, slots, places = (graph.input(name, np.int64, "tokens") for name in ("tokens", "slots", "places"))
    layout = graph.input("layout", np.int64, "rows", "queries")
    history = graph.input("history", np.int64, "rows", "keys")
    distances = graph.input("distances", np.int64, "queries", "keys")
    sources = graph.input("sources", np.int64, "rows")
    padding = graph.input("padding", np.float32, "rows", 1, 1, "length")

    def in_cache(slots: str, axes: list[int], first: int, count: int) -> str:
        """A slot is a run of the cache's lines: a key for each head, and then a value for each."""
        starts = graph.op("Unsqueeze", graph.op("Mul", slots, 2 * heads), axes)
        return graph.op("Add", starts, np.arange(first, first + count)[:, None])

    def attend(queries: str, keys: str, values: str, bias: str) -> str:
        """Tokens are packed end to end, and padded into rows only here."""
        attended = graph.attend(graph.split_heads(graph.op("Gather", queries, layout)), keys, values, bias)
        return graph.op("Gather", graph.op("Reshape", attended, [-1, heads * size]), places)

    written = in_cache(slots, [1, 2], 0, 2 * heads)
    read = [in_cache(history, [1], first, heads) for first in (0, heads)]
    embeddings = graph.table(model.shared.weight)
    hidden, bias = graph.rows(embeddings, tokens), ""
    for index, block in enumerate(model.decoder.block):
        own, cross, feed_forward = block.layer
        attention, normed = own.SelfAttention, graph.norm(hidden, own.layer_norm)
        if attention.has_relative_attention_bias:
            bias = graph.position_bias(attention, distances)
        fresh = graph.op("Reshape", graph.project(normed, attention.k, attention.v), [-1, 2 * heads, size])
        cache = graph.input(f"cache.{index}", graph.inner, "lines", size)
        cache = graph.op("ScatterND", cache, written, fresh, out=[graph.output(f"updated.{index}", graph.inner)])
        keys, values = (graph.op("Gather", cache, lines) for lines in read)
        hidden = graph.add_back(hidden, attend(graph.project(normed, attention.q), keys, values, bias), attention.o)

        attention, normed = cross.EncDecAttention, graph.norm(hidden, cross.layer_norm)
        keys, values = (
            graph.op("Gather", graph.input(f"{name}.{index}", graph.inner, "batch", heads, "length", size), sources)
            for name in ("keys", "values")
        )
        hidden = graph.add_back(hidden, attend(graph.project(normed, attention.q), keys, values, padding), attention.o)
        hidden = graph.feed_forward(hidden, feed_forward)

    scale = model.config.d_model**-0.5 if getattr(model.config, "scale_decoder_outputs", False) else 1.0
    head = embeddings if model.config.tie_word_embeddings else graph.table(model.lm_head.weight)
    _scores(graph, model, graph.norm(hidden, model.decoder.final_layer_norm, scale), head)


def _scores(graph: T5Graph, model: T5, hidden: str, head: str) -> None:
    """Logits for the listed tokens and, after the tokens in ``open``, for the best text tokens and for all together."""
    listed = graph.rows(head, graph.input("listed", np.int64, "tokens", "listed"))
    graph.op("MatMul", listed, graph.op("Unsqueeze", hidden, [2]), out=[graph.output("listed_logits", np.float32)])

    hidden = graph.op("Gather", hidden, graph.input("open", np.int64, "open"))
    logits = graph.cast(graph.product(hidden, model.lm_head.weight[FIRST_TEXT:], graph.inner), np.float32)
    best = [graph.output("text_logits", np.float32), graph.output("text_tokens", np.int64)]
    graph.op("TopK", logits, graph.input("count", np.int64, 1), out=best)
    # The log of the sum of exponentials, by way of LogSoftmax, which is much faster than ReduceLogSumExp.
    first, normalised = (graph.op("Gather", each, 0, axis=1) for each in (logits, graph.op("LogSoftmax", logits)))
    graph.op("Sub", first, normalised, out=[graph.output("text_mass", np.float32)])
