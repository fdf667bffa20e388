"""Train one of the ablation's two models, from the part that they share."""

import shutil

from yomiwake.training.paper.launch import launch
from yomiwake.training.paper.worker import Job
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Train the preset as stages/train.py does, but take its first part from the folder beside --out."""
    examples, checkpoints, trained = (stage.out / name for name in ("examples", "checkpoints", "trained"))
    launch(Job(examples, stage.preset.training, checkpoints, trained, first_part=stage.out.with_name("first-part")))
    shutil.rmtree(checkpoints)


if __name__ == "__main__":
    run_stage(main)
