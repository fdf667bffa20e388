"""The objective of the compact model, and its training run."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from yomiwake.training.compact.examples import SHAPES, TRAIN, Examples, collate, dev_file
from yomiwake.training.compact.model import Architecture, CompactModel, log_sum
from yomiwake.training.trainer import WEIGHTS, Options, fingerprint, fit


class Study(nn.Module):
    """The model that will be exported, and any peers that train beside it and teach one another."""

    def __init__(self, shape: Architecture, *, peers: int = 0, imitation: float = 0.0) -> None:
        super().__init__()
        self.members = nn.ModuleList(CompactModel(shape) for _ in range(1 + peers))
        self._imitation = imitation

    def forward(self, right: Tensor, **batch: Tensor) -> Tensor:
        """In training, the negative log-probability of the right candidates. Otherwise, the expected error rate.

        Dev picks the checkpoint by errors because its log loss rises, from confidence alone, while errors still fall.
        """
        rows, steps = batch["rows"], max(len(batch["cursors"]), 1)
        members = self.members if self.training else self.members[:1]
        scores = torch.stack([member.log_probabilities(**batch) for member in members])
        hits = [log_sum(each.masked_fill(right == 0, -1e4), rows, len(batch["cursors"])) for each in scores]
        if not self.training:
            return (1 - hits[0].exp()).sum() / steps
        loss = -torch.stack(hits).sum()
        if len(members) > 1:
            chances = scores.detach().exp()
            others = (chances.sum(dim=0) - chances) / (len(members) - 1)
            loss += self._imitation * (torch.xlogy(others.clamp(min=0), others.clamp(min=0)) - others * scores).sum()
        return loss / steps / len(members)


def train(examples: Path, settings: Mapping[str, Any], checkpoints: Path, trained: Path) -> None:
    options = Options.from_settings(settings)
    torch.manual_seed(options.seed)
    study = Study(_architecture(examples, settings), peers=settings["peers"], imitation=settings["imitation"])
    fit(
        study,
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
    weights, prefix = load_file(trained / WEIGHTS), "members.0."
    model.load_state_dict({name: weights[prefix + name] for name in model.state_dict()})
    return model.eval()


def dev_examples(examples: Path) -> list[Examples]:
    return [Examples(path) for path in _dev_files(examples).values()]


def _dev_files(examples: Path) -> dict[str, Path]:
    """The dev split of each corpus, without the respelled sets."""
    paths = {path.stem.removeprefix("dev-"): path for path in sorted(examples.glob(dev_file("*")))}
    return {name: path for name, path in paths.items() if "." not in name}


def _architecture(examples: Path, settings: Mapping[str, Any]) -> Architecture:
    return Architecture(**json.loads((examples / SHAPES).read_text()), **settings["network"])
