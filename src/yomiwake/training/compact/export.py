"""Writes a trained compact model as a bundle's files, and checks them against torch."""

import shutil
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch

from yomiwake.annotation import Sentence
from yomiwake.engines.compact.decoding.network import Choices, Rows, Scorer
from yomiwake.engines.compact.engine import CompactEngine, load, search_settings
from yomiwake.engines.compact.learned_tables import LearnedTables
from yomiwake.engines.compact.phrasebook.table import Shape
from yomiwake.engines.compact.probes import PROBES_READ, read_probes
from yomiwake.errors import InputError, YomiwakeError
from yomiwake.runtime.bundle import Bundle
from yomiwake.support.arrays import Floats, Ints
from yomiwake.text.pieces import Piece
from yomiwake.training.compact.examples import Examples
from yomiwake.training.compact.graphs import round_weights, write_graphs
from yomiwake.training.compact.learning import IMPOSSIBLE, dev_examples, load_model, load_tables
from yomiwake.training.compact.model import CompactModel, log_sum
from yomiwake.training.compact.rehearsal import REHEARSAL

_LEAST_AGREEMENT = 0.999
"""The share of dev words. Torch and ONNX Runtime add in different orders, which can tip a rounding and then a tie."""
_TIES_ALLOWED = 2
"""So many words may differ even in a small dev set."""
_TEMPERATURES = np.geomspace(0.5, 4, 25)
_CALIBRATION_SENTENCES, _SENTENCES_AT_ONCE = 2000, 200


def export(
    examples: Path, trained: Path, settings: Mapping[str, Any], bundle: Path, dev: list[Sentence]
) -> dict[str, Any]:
    model = _as_exported(examples, trained, settings)
    temperature = _calibrate(model, dev_examples(examples).values())
    written = write_model(
        model, load_tables(examples), bundle, temperature=temperature, beam=settings["export"]["beam"]
    )
    shutil.copyfile(examples / REHEARSAL, bundle / REHEARSAL)
    return written


def write_model(
    model: CompactModel, tables: LearnedTables, folder: Path, *, temperature: float, beam: int
) -> dict[str, Any]:
    """Write a bundle's files, and return the settings for its manifest."""
    folder.mkdir(parents=True, exist_ok=True)
    write_graphs(model, folder, temperature=temperature)
    tables.save(folder)
    shape = asdict(model.shape) | {"dilations": list(model.shape.dilations)}
    engine = CompactEngine(model.design, tables, TorchNetwork(model, temperature), pool_readings=True)
    return {
        "beam": beam,
        "pool_readings": True,
        "temperature": temperature,
        **shape,
        "design": model.design.with_installed_editions().to_settings(),
        PROBES_READ: sum(read_probes(engine)),
    }


def check(
    examples: Path, trained: Path, settings: Mapping[str, Any], bundle: Bundle, dev: list[Sentence]
) -> dict[str, Any]:
    model = _as_exported(examples, trained, settings)
    network = TorchNetwork(model, bundle.settings["temperature"])
    reference = CompactEngine(model.design, load_tables(examples), network, **search_settings(bundle))
    pieces = [Piece(sentence.narrowed().text) for sentence in dev]
    expected, found = (
        {(index, word._replace(confidence=1)) for index, words in enumerate(engine.decode(pieces)) for word in words}
        for engine in (reference, load(bundle, device="cpu"))
    )
    agreement = len(expected & found) / len(expected) if expected else 1.0
    if agreement < _LEAST_AGREEMENT and len(expected - found) > _TIES_ALLOWED:
        raise YomiwakeError(f"the ONNX model agrees with torch on only {agreement:.2%} of the dev words")
    return {"agreement": agreement, "words": len(expected), "words_that_differ": len(expected - found)}


def _as_exported(examples: Path, trained: Path, settings: Mapping[str, Any]) -> CompactModel:
    model = round_weights(load_model(examples, trained, settings))
    for analyser, penalty in settings["export"].get("trust", {}).items():
        if not any(f"{analyser}_reading" in group for group in model.design.evidence):
            raise InputError(f"export.trust names {analyser}, but the design has no evidence {analyser}_reading")
        model.trust(f"{analyser}_reading", penalty)
    for shape, penalty in settings["export"].get("trust_phrases", {}).items():
        if not any({"phrase_reading", "phrase_shape"} <= set(group) for group in model.design.evidence):
            raise InputError("export.trust_phrases needs the evidence phrase_reading and phrase_shape, in one group")
        if shape.upper() not in Shape.__members__:
            raise InputError(f"export.trust_phrases names {shape}: choose long, full_name, two_kanji or with_kana")
        model.trust_phrases(Shape[shape.upper()], penalty)
    return model


class TorchNetwork:
    device = "cpu"

    def __init__(self, model: CompactModel, temperature: float = 1.0) -> None:
        self._model, self._temperature = model.requires_grad_(False), temperature

    def embed(self, entries: Rows) -> Floats:
        return self._model.embed(*map(torch.from_numpy, entries)).numpy()

    def encode(self, text: Rows, offsets: Ints, embedded: Floats) -> Scorer:
        tables = (*self._model.encode(*map(torch.from_numpy, (*text, offsets))), torch.from_numpy(embedded))

        def score(choices: Choices) -> Floats:
            return (self._model.step(tables, *map(torch.tensor, choices)) / self._temperature).numpy()

        return score


@torch.no_grad()
def _calibrate(model: CompactModel, dev: Iterable[Examples]) -> float:
    """The temperature under which the right candidates are most probable on dev."""
    losses = np.zeros(len(_TEMPERATURES))
    for examples in dev:
        count = min(len(examples), _CALIBRATION_SENTENCES)
        for sentences in np.array_split(np.arange(count), count // _SENTENCES_AT_ONCE + 1):
            batch = examples.batch(sentences)
            del batch["misread"], batch["is_marked"]
            wrong, rows, steps = ~batch.pop("right"), batch["rows"], len(batch["cursors"])
            scores = model.log_probabilities(**batch)
            for index, temperature in enumerate(_TEMPERATURES):
                cooled = scores / temperature
                hits = log_sum(cooled.masked_fill(wrong, IMPOSSIBLE), rows, steps) - log_sum(cooled, rows, steps)
                losses[index] -= hits.sum().item()
    return round(float(_TEMPERATURES[losses.argmin()]), 3) if losses.any() else 1.0
