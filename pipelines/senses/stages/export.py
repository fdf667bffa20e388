"""Export the all-words model."""

import pandas as pd

from yomiwake.training.pipeline.provenance import file_hashes, git_state
from yomiwake.training.pipeline.stage import Stage, run_stage, write_placeholder
from yomiwake.training.senses.all_words import runs
from yomiwake.training.senses.export import export
from yomiwake.training.senses.formats import format_of
from yomiwake.training.senses.settings import corpus_settings, network_settings


def main(stage: Stage) -> None:
    """Write each model's ONNX bundle, check it against torch, and calibrate it on the dev documents."""
    corpus, settings = corpus_settings(stage.params), network_settings(stage.params)
    table = stage.data / "tokens.parquet"
    provenance = {
        "format": corpus.format,
        "settings": settings.model_dump(),
        "git": git_state(),
        "data": file_hashes([table], stage.data),
    }
    tokens = pd.read_parquet(table)
    bundle, *others = export(tokens, format_of(corpus), settings, runs(tokens, stage.out), provenance)
    if not others:
        (stage.out / "without").mkdir(exist_ok=True)
        write_placeholder(stage.out / "without" / "none")
    print(f"The bundle is {bundle.folder}")


if __name__ == "__main__":
    run_stage(main)
