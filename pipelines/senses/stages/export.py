"""Export the all-words model."""

import pandas as pd

from yomiwake.training.pipeline.provenance import file_hashes, git_state
from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.senses.export import export
from yomiwake.training.senses.formats import format_of
from yomiwake.training.senses.settings import corpus_settings, network_settings


def main(stage: Stage) -> None:
    """Calibrate the model, write its ONNX bundle, and check that against torch on the dev documents."""
    corpus, settings, tokens = (
        corpus_settings(stage.params),
        network_settings(stage.params),
        stage.data / "tokens.parquet",
    )
    provenance = {"settings": settings.model_dump(), "git": git_state(), "data": file_hashes([tokens], stage.data)}
    bundle = export(
        pd.read_parquet(tokens),
        format_of(corpus),
        settings,
        trained=stage.out / "trained",
        folder=stage.out / "bundle",
        provenance={"format": corpus.format, **provenance},
    )
    print(f"{bundle.folder} agrees with torch on {bundle.provenance['check']['agreement']:.2%} of dev tokens")


if __name__ == "__main__":
    run_stage(main)
