"""Train the all-words model."""

import shutil

from yomiwake.training.pipeline.provenance import write_json
from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.senses.all_words import train
from yomiwake.training.senses.settings import network_settings
from yomiwake.training.senses.stopwatch import Stopwatch


def main(stage: Stage) -> None:
    """Train the all-words model, from the last checkpoint if a run was interrupted."""
    watch, checkpoints = Stopwatch(), stage.out / "checkpoints"
    train(stage.data / "tokens.parquet", network_settings(stage.params), checkpoints, stage.out / "trained")
    write_json(stage.out / "metrics" / "training.json", watch.read())
    shutil.rmtree(checkpoints)


if __name__ == "__main__":
    run_stage(main)
