"""Writes a trained compact model as a bundle's files, and checks them against torch."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from yomiwake.annotation import Sentence
from yomiwake.arrays import Floats, Ints
from yomiwake.engines.compact.engine import CompactEngine, load
from yomiwake.engines.compact.knowledge import FILES, Knowledge
from yomiwake.engines.compact.network import Step
from yomiwake.errors import YomiwakeError
from yomiwake.runtime.bundle import Bundle
from yomiwake.text.pieces import Piece
from yomiwake.training.compact.examples import Examples
from yomiwake.training.compact.graphs import round_weights, write_graphs
from yomiwake.training.compact.learning import dev_examples, load_model
from yomiwake.training.compact.model import CompactModel, log_sum

_LEAST_AGREEMENT = 0.999
"""The share of dev words. Torch and ONNX Runtime add in different orders, which can tip a rounding and then a tie."""
_TEMPERATURES = np.geomspace(0.5, 4, 25)
_CALIBRATION_SENTENCES = 2000


def export(
    examples: Path, trained: Path, settings: Mapping[str, Any], bundle: Path, dev: list[Sentence]
) -> dict[str, Any]:
    model = round_weights(load_model(examples, trained, settings))
    temperature = _calibrate(model, dev_examples(examples))
    bundle.mkdir(parents=True, exist_ok=True)
    write_graphs(model, bundle, temperature=temperature)
    for name in FILES:
        shutil.copyfile(examples / name, bundle / name)
    return {"beam": settings["export"]["beam"], "dilations": list(model.shape.dilations), "temperature": temperature}


def check(
    examples: Path, trained: Path, settings: Mapping[str, Any], bundle: Bundle, dev: list[Sentence]
) -> dict[str, Any]:
    network = TorchNetwork(round_weights(load_model(examples, trained, settings)), bundle.settings["temperature"])
    knowledge = Knowledge.load(*(examples / name for name in FILES))
    pieces = [Piece(sentence.narrowed().text) for sentence in dev]
    expected, found = (
        {(index, *word[:10]) for index, words in enumerate(engine.decode(pieces)) for word in words}
        for engine in (CompactEngine(knowledge, network, beam=bundle.settings["beam"]), load(bundle, device="cpu"))
    )
    agreement = len(expected & found) / len(expected) if expected else 1.0
    if agreement < _LEAST_AGREEMENT and len(expected - found) > 2:
        raise YomiwakeError(f"the ONNX model agrees with torch on only {agreement:.2%} of the dev words")
    return {"agreement": agreement, "words": len(expected), "words_that_differ": len(expected - found)}


class TorchNetwork:
    device = "cpu"

    def __init__(self, model: CompactModel, temperature: float = 1.0) -> None:
        self._model, self._temperature = model.requires_grad_(False), temperature

    def embed(self, entries: NDArray[np.int32]) -> Floats:
        return self._model.embed(torch.from_numpy(entries)).numpy()

    def encode(self, text: NDArray[np.int32], offsets: Ints, embedded: Floats) -> Step:
        model = self._model
        tables = (*model.encode(torch.from_numpy(text), torch.from_numpy(offsets)), torch.from_numpy(embedded))

        def step(*inputs: Ints) -> Floats:
            return (model.step(tables, *map(torch.tensor, inputs)) / self._temperature).numpy()

        return step


@torch.no_grad()
def _calibrate(model: CompactModel, dev: list[Examples]) -> float:
    """The temperature under which the right candidates are most probable on dev."""
    losses = np.zeros(len(_TEMPERATURES))
    for examples in dev:
        count = min(len(examples), _CALIBRATION_SENTENCES)
        for sentences in np.array_split(np.arange(count), count // 200 + 1):
            batch = examples.batch(sentences)
            wrong, rows, steps = batch.pop("right") == 0, batch["rows"], len(batch["cursors"])
            scores = model.log_probabilities(**batch)
            for index, temperature in enumerate(_TEMPERATURES):
                cooled = scores / temperature
                hits = log_sum(cooled.masked_fill(wrong, -1e4), rows, steps) - log_sum(cooled, rows, steps)
                losses[index] -= hits.sum().item()
    return round(float(_TEMPERATURES[losses.argmin()]), 3) if dev else 1.0
