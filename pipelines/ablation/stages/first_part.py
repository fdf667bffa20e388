"""Train the part that the ablation's two models share."""

import shutil

from yomiwake.errors import InputError
from yomiwake.training.options import Options
from yomiwake.training.paper.course import Course
from yomiwake.training.paper.settings import Settings
from yomiwake.training.pipeline.presets import read_preset
from yomiwake.training.pipeline.stage import Stage, run_stage, write_placeholder


def main(stage: Stage) -> None:
    """Make the presets' first_steps, which use no pseudo-data, once for both."""
    plain, pseudo = (read_preset(stage.params, stage.params[f"ablation.presets.{arm}"]) for arm in ("plain", "pseudo"))
    if plain.training != pseudo.training | {"pseudo_copies": 0}:
        raise InputError(f"{plain.name} must be {pseudo.name} with pseudo_copies: 0, and no other difference")
    folder, settings = stage.out / "ablation", Settings.of(plain.training)
    weights, checkpoints = folder / "first-part", folder / "checkpoints"
    weights.mkdir(parents=True, exist_ok=True)
    if not settings.first_steps:
        write_placeholder(weights / "unused.txt")
        return
    course = Course(folder / plain.name / "examples", settings, Options.from_settings(plain.training))
    course.first_part(checkpoints, weights)
    shutil.rmtree(checkpoints)


if __name__ == "__main__":
    run_stage(main)
