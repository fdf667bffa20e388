"""Writes a trained network as a bundle, and checks it against torch."""

import json
import shutil
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file

from yomiwake.accent.features import Features
from yomiwake.accent.network import GRAPH, KIND, VOCABULARY, AccentNetwork, Vocabulary, inputs_of
from yomiwake.errors import BundleError
from yomiwake.runtime.bundle import Bundle, seal_bundle
from yomiwake.training.accent.examples import Example
from yomiwake.training.accent.network import Network, Scorer
from yomiwake.training.accent.training import Trained, TrainingSettings

_WEIGHTS, LOSSES = "weights.safetensors", "losses.json"
_INPUT_AXES = {
    "units": {0: "sentences", 1: "length"},
    "morae": {0: "morae"},
    "owners": {0: "morae"},
    "lengths": {0: "units"},
}
_OUTPUT_AXES = {name: {0: "units"} for name in ("steps", "falls", "pauses")}
_TOLERANCE = 0.01


def save_trained(trained: Trained, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_file(trained.network.state_dict(), folder / _WEIGHTS)
    values = {"units": trained.units.values, "morae": trained.morae.values}
    (folder / VOCABULARY).write_text(json.dumps(values, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")
    (folder / LOSSES).write_text(json.dumps(trained.losses), encoding="utf-8")


def export(
    trained: Path, settings: TrainingSettings, examples: Sequence[Example], folder: Path, provenance: Mapping[str, Any]
) -> Bundle:
    """The graph must give torch's scores for each of the ``examples``."""
    values = json.loads((trained / VOCABULARY).read_bytes())
    units, morae = Vocabulary(values["units"]), Vocabulary(values["morae"])
    network = Network(units.size, morae.size, settings.width, dropout=0)
    network.load_state_dict(load_file(trained / _WEIGHTS))
    for table in (network.units, network.morae):  # They are most of the file.
        table.half()
    scorer = Scorer(network).eval().requires_grad_(False)
    sentences = [example.features for example in examples]

    def tensors(batch: Sequence[Features]) -> tuple[torch.Tensor, ...]:
        return tuple(map(torch.from_numpy, inputs_of(batch, units, morae).values()))

    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(trained / VOCABULARY, folder / VOCABULARY)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The tracing exporter, which writes an LSTM of any length, is the older one.
        torch.onnx.export(
            scorer,
            tensors(sentences[:1]),
            folder / GRAPH,
            input_names=list(_INPUT_AXES),
            output_names=list(_OUTPUT_AXES),
            dynamic_axes=_INPUT_AXES | _OUTPUT_AXES,
            opset_version=18,
            dynamo=False,
        )
    bundle = seal_bundle(folder, kind=KIND, settings={}, provenance=provenance)
    for sentence, scores in zip(sentences, AccentNetwork(folder).score(sentences), strict=True):
        if not np.allclose(scores.steps, scorer(*tensors([sentence]))[0], rtol=_TOLERANCE, atol=_TOLERANCE):
            raise BundleError(f"the graph in {folder} does not give torch's scores")
    return bundle
