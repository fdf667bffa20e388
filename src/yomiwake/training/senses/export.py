"""Calibrates the all-words model on the dev documents, and exports it to ONNX."""

import shutil
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from safetensors.torch import load_file
from scipy.optimize import minimize_scalar
from torch import Tensor

from yomiwake.errors import YomiwakeError
from yomiwake.runtime.bundle import Bundle, seal_bundle
from yomiwake.runtime.session import open_session
from yomiwake.senses.tagger import GRAPH, KIND, VOCABULARY
from yomiwake.senses.vocabulary import Vocabulary
from yomiwake.training.senses.all_words import examples
from yomiwake.training.senses.formats import Format
from yomiwake.training.senses.network import Committee, summed_loss
from yomiwake.training.senses.settings import NetworkSettings
from yomiwake.training.trainer import WEIGHTS

Batches = Sequence[Mapping[str, Tensor]]

_AXES = {
    "features": {0: "windows", 1: "tokens"},
    "positions": {0: "targets"},
    "candidates": {0: "targets", 1: "choices"},
}
_TOLERANCE = 0.01


def export(
    tokens: pd.DataFrame,
    form: Format,
    settings: NetworkSettings,
    *,
    trained: Path,
    folder: Path,
    provenance: Mapping[str, Any],
) -> Bundle:
    vocabulary = Vocabulary.load(trained / VOCABULARY)
    committee = Committee(vocabulary, settings).eval()
    weights = load_file(trained / WEIGHTS)
    committee.load_state_dict({name: weights[f"committee.{name}"] for name in committee.state_dict()})
    dev = examples(vocabulary, tokens[tokens.split == "dev"], settings, hints={})
    if not dev:
        raise YomiwakeError("the dev documents hold no word that had several labels in training: add documents")
    with torch.no_grad():
        committee.temperature = _temperature(committee, dev)
        expected = [committee(*(batch[name] for name in _AXES)).numpy() for batch in dev]

    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    shutil.copyfile(trained / VOCABULARY, folder / VOCABULARY)
    _write_graph(committee, dev[0], folder / GRAPH)
    made = {
        "labels": form.labels_are,
        "temperature": committee.temperature,
        "check": _check(folder / GRAPH, dev, expected),
    }
    needs = {"layout": asdict(form.layout), "window": settings.window}
    return seal_bundle(folder, kind=KIND, settings=needs, provenance={**provenance, **made})


def _temperature(committee: Committee, dev: Batches) -> float:
    logits = [committee.logits(*(batch[name] for name in _AXES)) for batch in dev]

    def loss(temperature: float) -> float:
        return sum(
            summed_loss(scores / temperature, batch["labels"]).item() for scores, batch in zip(logits, dev, strict=True)
        )

    # It only softens: a small dev set without errors would otherwise make every answer certain.
    return round(float(minimize_scalar(loss, bounds=(1, 4), method="bounded", options={"xatol": 0.01}).x), 2)


def _write_graph(committee: Committee, example: Mapping[str, Tensor], path: Path) -> None:
    for member in committee.members:
        for table in (member.features, member.choices, member.labels):
            table.half()  # They are nearly all of the file.
    with warnings.catch_warnings():
        # The tracing exporter writes ONNX's own LSTM operator for any length, and warns that it is the older one.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            committee,
            tuple(example[name] for name in _AXES),
            path,
            input_names=list(_AXES),
            output_names=["probabilities"],
            dynamic_axes={**_AXES, "probabilities": _AXES["candidates"]},
            opset_version=18,
            dynamo=False,
        )


def _check(graph: Path, dev: Batches, expected: Sequence[np.ndarray]) -> dict[str, float]:
    """ONNX Runtime against torch at full precision, on every ambiguous dev token."""
    session = open_session(graph, device="cpu")
    found = [session.run(None, {name: batch[name].numpy() for name in _AXES})[0] for batch in dev]
    pairs = list(zip(found, expected, strict=True))
    difference = float(np.max([np.abs(ours - theirs).max() for ours, theirs in pairs]))
    if not difference <= _TOLERANCE:
        raise YomiwakeError(f"the exported model differs from the trained one by a probability of {difference:.3f}")
    same = np.concatenate([ours.argmax(1) == theirs.argmax(1) for ours, theirs in pairs])
    return {"agreement": float(same.mean()), "largest_difference": difference}
