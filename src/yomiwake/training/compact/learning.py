"""The objective of the compact model, and its training run."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor

from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.learned_tables import FILES, LearnedTables
from yomiwake.training.compact.examples import DESIGN, ENTRIES, TRAIN, Examples, collate, dev_file, load_columns
from yomiwake.training.compact.model import Architecture, CompactModel, log_sum, peak
from yomiwake.training.trainer import WEIGHTS, Options, fingerprint, fit

IMPOSSIBLE = -1e4
"""A log-probability that stands for none, and keeps gradients finite."""


class Learner(CompactModel):
    marked_weight = 1.0
    misreading_weight = 0.0

    def forward(self, right: Tensor, misread: Tensor, is_marked: Tensor, **batch: Tensor) -> Tensor:
        """In training, the negative log-probability of choosing rightly, and of at least not misreading.

        Otherwise the share of wrong choices: any smooth loss also moves with the model's confidence.
        """
        rows, steps = batch["rows"], len(batch["cursors"])
        scores = self.log_probabilities(**batch)
        of_right = scores.masked_fill(~right, IMPOSSIBLE)
        if not self.training:
            return (peak(of_right, rows, steps) < peak(scores, rows, steps)).sum() / max(steps, 1)
        not_misread = log_sum(scores.masked_fill(misread, IMPOSSIBLE), rows, steps)
        losses = -log_sum(of_right, rows, steps) - self.misreading_weight * not_misread
        return (losses * torch.where(is_marked, self.marked_weight, 1.0)).sum() / max(steps, 1)


def train(examples: Path, settings: Mapping[str, Any], checkpoints: Path, trained: Path) -> None:
    options, tables = Options.from_settings(settings), load_tables(examples)
    torch.manual_seed(options.seed)
    design, entries = _load_design(examples), load_columns(examples / ENTRIES)
    model = Learner(Architecture(**settings["network"]), design, tables)
    model.marked_weight = float(settings.get("marked_weight", model.marked_weight))
    model.misreading_weight = float(settings.get("misreading_weight", model.misreading_weight))
    fit(
        model,
        train=Examples(load_columns(examples / TRAIN), entries, design, tables.vectors, respell=settings["respell"]),
        dev=dev_examples(examples),
        collate=collate,
        options=options,
        identity=fingerprint(settings, [examples]),
        checkpoints=checkpoints,
        trained=trained,
    )


def load_model(examples: Path, trained: Path, settings: Mapping[str, Any]) -> CompactModel:
    model = CompactModel(Architecture(**settings["network"]), _load_design(examples), load_tables(examples))
    model.load_state_dict(load_file(trained / WEIGHTS))
    return model.eval()


def load_tables(examples: Path) -> LearnedTables:
    return LearnedTables.load(*(examples / name for name in FILES))


def dev_examples(examples: Path) -> dict[str, Examples]:
    """The dev split of each corpus, annotated or pronounced, without the respelled sets."""
    shared = load_columns(examples / ENTRIES), _load_design(examples), load_tables(examples).vectors
    paths = {path.stem.removeprefix("dev-"): path for path in sorted(examples.glob(dev_file("*")))}
    return {name: Examples(load_columns(path), *shared) for name, path in paths.items() if "." not in name}


def _load_design(examples: Path) -> Design:
    return Design(**json.loads((examples / DESIGN).read_text()))
