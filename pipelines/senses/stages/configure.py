"""Show DVC the encoder of the chosen experiments."""

from yomiwake.training.pipeline.links import link_paths
from yomiwake.training.pipeline.provenance import write_json
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Write the chosen preset's settings, and link to its encoder if that is a folder."""
    preset, folder = f"experiments.{stage.params['preset']}", stage.out / "preset"
    link_paths(stage.params, preset, ["encoder"], folder)
    write_json(folder / "experiments.json", stage.params[preset])


if __name__ == "__main__":
    run_stage(main)
