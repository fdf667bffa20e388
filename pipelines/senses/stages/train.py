"""Train the all-words model."""

import shutil

import pandas as pd
import torch

from yomiwake.training.pipeline.provenance import write_json
from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.senses.all_words import train
from yomiwake.training.senses.formats import format_of
from yomiwake.training.senses.settings import corpus_settings, network_settings
from yomiwake.training.senses.stopwatch import Stopwatch


def main(stage: Stage) -> None:
    """Train the all-words model, from the last checkpoint if a run was interrupted."""
    watch, checkpoints = Stopwatch(), stage.out / "checkpoints"
    train(
        pd.read_parquet(stage.data / "tokens.parquet"),
        network_settings(stage.params),
        labels_are_lexemes=format_of(corpus_settings(stage.params)).labels_are_lexemes,
        checkpoints=checkpoints,
        trained=stage.out / "trained",
    )
    write_json(stage.out / "metrics" / "training.json", watch.read())
    shutil.rmtree(checkpoints)


if __name__ == "__main__":
    torch.set_flush_denormal(True)  # Gradients of unlikely words are tiny, and such numbers slow a CPU.
    run_stage(main)
