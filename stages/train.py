"""Train the chosen model."""

import shutil

from yomiwake.training.pipeline.recipe import load_recipe
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Train the preset, resuming a run that was killed."""
    preset, checkpoints, trained = stage.preset, stage.out / "checkpoints", stage.out / "trained"
    for folder in (checkpoints, trained):
        folder.mkdir(parents=True, exist_ok=True)
    load_recipe(preset.kind).train(stage.out / "examples", preset.training, checkpoints, trained)
    # A finished run must not be resumed: after a change of code, DVC expects a new training.
    shutil.rmtree(checkpoints)


if __name__ == "__main__":
    run_stage(main)
