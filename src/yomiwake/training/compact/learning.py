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
from yomiwake.engines.compact.phrasebook.table import Commonness
from yomiwake.training.compact.examples import DESIGN, ENTRIES, TRAIN, Examples, collate, dev_file, load_columns
from yomiwake.training.compact.model import Architecture, CompactModel, log_sum, peak
from yomiwake.training.compact.muon import Muon
from yomiwake.training.trainer import WEIGHTS, Options, fingerprint, fit

IMPOSSIBLE = -1e4
"""A log-probability that stands for none, and keeps gradients finite."""
_MOST_LEVELS_RARER = 3


class Learner(CompactModel):
    marked_weight = 1.0
    misreading_weight = 0.0
    consistency_weight = 0.0
    rarity_head_start = 0.0

    def forward(self, right: Tensor, misread: Tensor, is_marked: Tensor, **batch: Tensor) -> Tensor:
        """In training, the negative log-probability of choosing rightly, and of at least not misreading. With a
        ``consistency_weight``, the batch is read twice, and the two dropouts must give like odds (R-Drop).

        Otherwise the share of wrong choices: any smooth loss also moves with the model's confidence.
        """
        rows, steps = batch["rows"], len(batch["cursors"])
        scores = self.log_probabilities(**batch)
        if not self.training:
            best_right = peak(scores.masked_fill(~right, IMPOSSIBLE), rows, steps)
            return (best_right < peak(scores, rows, steps)).sum() / max(steps, 1)

        head_starts = self._head_starts(batch["evidence"]) * is_marked[rows]

        def loss_of(scores: Tensor) -> Tensor:
            scores = scores + head_starts - log_sum(scores + head_starts, rows, steps)[rows]
            chosen_rightly = log_sum(scores.masked_fill(~right, IMPOSSIBLE), rows, steps)
            not_misread = log_sum(scores.masked_fill(misread, IMPOSSIBLE), rows, steps)
            weights = torch.where(is_marked, self.marked_weight, 1.0)
            return -(weights * (chosen_rightly + self.misreading_weight * not_misread)).sum()

        if not self.consistency_weight:
            return loss_of(scores) / max(steps, 1)
        again = self.log_probabilities(**batch)
        divergence_both_ways = ((scores.exp() - again.exp()) * (scores - again)).sum()
        return (loss_of(scores) + loss_of(again) + self.consistency_weight * divergence_both_ways) / max(2 * steps, 1)

    def _head_starts(self, evidence: Tensor) -> Tensor:
        """What a marked step adds to the logit of each choice whose reading is rarer than another of its span.

        The marked sentences have 命 as めい as often as いのち. With a head start for めい they teach the contexts of
        each, but not that the two are equally likely (logit adjustment).
        """
        if not self.rarity_head_start:
            return evidence.new_zeros(len(evidence))
        group, values = self.values_of("commonness")
        own, other = values // len(Commonness), values % len(Commonness)
        levels = (other - own).clamp(0, _MOST_LEVELS_RARER) * (own != Commonness.UNLISTED)
        return self.rarity_head_start * levels.to(evidence.device)[evidence[:, group]]


def train(examples: Path, settings: Mapping[str, Any], checkpoints: Path, trained: Path) -> None:
    uses_muon, tables = settings.get("optimizer") == "muon", load_tables(examples)
    options = Options.from_settings({**settings, "optimizer": "adamw_fused"} if uses_muon else settings)
    torch.manual_seed(options.seed)
    design, entries = _load_design(examples), load_columns(examples / ENTRIES)
    model = Learner(Architecture(**settings["network"]), design, tables)
    for weight in ("marked_weight", "misreading_weight", "consistency_weight", "rarity_head_start"):
        setattr(model, weight, float(settings.get(weight, getattr(model, weight))))
    fit(
        model,
        train=Examples(load_columns(examples / TRAIN), entries, design, tables.vectors, respell=settings["respell"]),
        dev=dev_examples(examples),
        collate=collate,
        options=options,
        identity=fingerprint(settings, [examples]),
        checkpoints=checkpoints,
        trained=trained,
        optimizer=Muon(model, options) if uses_muon else None,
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
