"""One process of a training run. DeepSpeed's launcher starts this module on each node."""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import torch

from yomiwake.errors import InputError
from yomiwake.training.paper.examples import collate, read_examples, read_summary
from yomiwake.training.paper.model import initial_model
from yomiwake.training.paper.settings import Settings
from yomiwake.training.trainer import Options, fingerprint, fit


@dataclass(frozen=True)
class Job:
    examples: Path
    preset: dict[str, Any]
    checkpoints: Path
    trained: Path

    def to_json(self) -> str:
        return json.dumps(vars(self), default=lambda path: str(path.resolve()))

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        return cls(preset=fields.pop("preset"), **{name: Path(path) for name, path in fields.items()})

    def options(self, ranks: int) -> Options:
        options, total = Options.from_settings(self.preset), Settings.of(self.preset).total_batch_size
        if total is None:
            return options
        accumulation, rest = divmod(total, options.batch_size * ranks)
        if rest:
            raise InputError(f"total_batch_size {total} is no multiple of {ranks} ranks of {options.batch_size}")
        return Options.from_settings(self.preset, accumulation=accumulation)

    def run(self) -> None:
        settings, options = Settings.of(self.preset), self.options(int(os.environ.get("WORLD_SIZE", 1)))
        summary = read_summary(self.examples)
        torch.manual_seed(options.seed)
        # Loaded whole, before DeepSpeed is set up, so that ZeRO-3 shards a model that is already right.
        model = initial_model(settings, summary["rows"])
        fit(
            model,
            train=read_examples(self.examples, "train", "pseudo"),
            dev={name: read_examples(self.examples, f"dev.{name}") for name in summary["dev"]},
            collate=collate,
            options=options,
            identity=fingerprint(vars(settings), [self.examples, *map(Path, filter(None, [settings.checkpoint]))]),
            checkpoints=self.checkpoints,
            trained=self.trained,
        )
        if int(os.environ.get("RANK", 0)) == 0:
            model.config.save_pretrained(self.trained)


if __name__ == "__main__":
    Job.from_json(Path(sys.argv[1]).read_text()).run()
