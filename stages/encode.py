"""Turn sentences into the chosen model's examples."""

from yomiwake.training.pipeline.inputs import read_inputs
from yomiwake.training.pipeline.provenance import write_json
from yomiwake.training.pipeline.recipe import load_recipe
from yomiwake.training.pipeline.stage import Stage, run_stage, write_placeholder


def main(stage: Stage) -> None:
    """Turn the preset's corpora, and the unlabelled text, into its examples."""
    preset, examples, counts = stage.preset, stage.work / "examples", {}
    examples.mkdir(parents=True, exist_ok=True)
    if stage.is_idle:
        write_placeholder(examples / "unused.txt")
    else:
        counts = load_recipe(preset.kind).encode(read_inputs(stage.data, preset.corpora), preset.training, examples)
        print(f"{preset.name}: {counts}")
    write_json(stage.work / "examples.json", counts)


if __name__ == "__main__":
    run_stage(main)
