"""The objective of the compact model, and its training run."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor

from yomiwake.training.compact.examples import SHAPES, TRAIN, Examples, collate, dev_file
from yomiwake.training.compact.model import Architecture, CompactModel, log_sum, peak
from yomiwake.training.trainer import WEIGHTS, Options, fingerprint, fit


class Learner(CompactModel):
    def forward(self, right: Tensor, **batch: Tensor) -> Tensor:
        """In training, the negative log-probability of the right candidates. Otherwise, the share of wrong choices.

        Dev picks the checkpoint by errors, because any smooth loss also moves with the model's confidence.
        """
        rows, steps = batch["rows"], len(batch["cursors"])
        scores = self.log_probabilities(**batch)
        of_right = scores.masked_fill(right == 0, -1e4)
        losses = (
            -log_sum(of_right, rows, steps)
            if self.training
            else peak(of_right, rows, steps) < peak(scores, rows, steps)
        )
        return losses.sum() / max(steps, 1)


def train(examples: Path, settings: Mapping[str, Any], checkpoints: Path, trained: Path) -> None:
    options = Options.from_settings(settings)
    torch.manual_seed(options.seed)
    fit(
        Learner(_architecture(examples, settings)),
        train=Examples(examples / TRAIN, respell=settings["respell"]),
        dev={name: Examples(path) for name, path in _dev_files(examples).items()},
        collate=collate,
        options=options,
        identity=fingerprint(settings, [examples]),
        checkpoints=checkpoints,
        trained=trained,
    )


def load_model(examples: Path, trained: Path, settings: Mapping[str, Any]) -> CompactModel:
    model = CompactModel(_architecture(examples, settings))
    model.load_state_dict(load_file(trained / WEIGHTS))
    return model.eval()


def dev_examples(examples: Path) -> list[Examples]:
    return [Examples(path) for path in _dev_files(examples).values()]


def _dev_files(examples: Path) -> dict[str, Path]:
    """The dev split of each corpus, without the respelled sets."""
    paths = {path.stem.removeprefix("dev-"): path for path in sorted(examples.glob(dev_file("*")))}
    return {name: path for name, path in paths.items() if "." not in name}


def _architecture(examples: Path, settings: Mapping[str, Any]) -> Architecture:
    return Architecture(**json.loads((examples / SHAPES).read_text()), **settings["network"])
