"""Turn sentences into the chosen model's examples."""

from yomiwake.training.pipeline.data import held_out, pseudo_sentences, training_sentences
from yomiwake.training.pipeline.provenance import write_json
from yomiwake.training.pipeline.recipe import load_recipe
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Turn the train and dev sentences of the preset's corpora into its examples."""
    preset, examples = stage.preset, stage.out / "examples"
    examples.mkdir(parents=True, exist_ok=True)
    counts = load_recipe(preset.kind).encode(
        training_sentences(stage.data, preset.corpora),
        pseudo_sentences(stage.data, preset.corpora),
        held_out(stage.data, preset.corpora, "dev"),
        preset.training,
        examples,
    )
    write_json(stage.out / "examples.json", counts)
    print(f"{preset.name}: {counts}")


if __name__ == "__main__":
    run_stage(main)
