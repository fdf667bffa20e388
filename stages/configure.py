"""Show DVC the parts of the chosen preset that training reads."""

from yomiwake.training.pipeline.links import link_paths
from yomiwake.training.pipeline.presets import PATH_SETTINGS
from yomiwake.training.pipeline.provenance import write_json
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Write the preset's settings without those of export and evaluation, and link to the paths that they name."""
    preset, folder = stage.preset, stage.out / "preset"
    link_paths(stage.params, f"models.{preset.name}", PATH_SETTINGS, folder)
    write_json(folder / "training.json", preset.training)
    print(f"The model is {preset.name}, of kind {preset.kind}")


if __name__ == "__main__":
    run_stage(main)
