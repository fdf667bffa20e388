"""Train the chosen model."""

import shutil

from yomiwake.training.pipeline.recipe import load_recipe
from yomiwake.training.pipeline.stage import Stage, run_stage, write_placeholder


def main(stage: Stage) -> None:
    """Train the preset, resuming a run that was killed."""
    preset, checkpoints, trained = stage.preset, stage.work / "checkpoints", stage.work / "trained"
    trained.mkdir(parents=True, exist_ok=True)
    if stage.is_idle:
        write_placeholder(trained / "unused.txt")
    else:
        checkpoints.mkdir(exist_ok=True)
        load_recipe(preset.kind).train(stage.work / "examples", preset.training, checkpoints, trained)
        shutil.rmtree(checkpoints)


if __name__ == "__main__":
    run_stage(main)
