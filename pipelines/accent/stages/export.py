"""Export the accent model."""

import pandas as pd

from yomiwake.analyzer import Analyzer
from yomiwake.corpus.settings import parse
from yomiwake.training.accent.examples import examples_of
from yomiwake.training.accent.export import export
from yomiwake.training.accent.training import TrainingSettings
from yomiwake.training.pipeline.provenance import file_hashes, git_state
from yomiwake.training.pipeline.stage import Stage, run_stage

_CHECKED_SENTENCES = 50


def main(stage: Stage) -> None:
    """Write the ONNX bundle, and check it against torch on some dev sentences."""
    settings = parse(TrainingSettings, stage.params["training"], "training")
    corpus, analyzer = stage.data / "corpus.parquet", Analyzer(stage.params["analyser"])
    sentences = pd.read_parquet(corpus).query("split == 'dev'").head(_CHECKED_SENTENCES)
    labelled = zip(analyzer.analyze_many(sentences["text"].tolist()), sentences["prosody"], strict=True)
    examples = [example for each in labelled for example, _ in examples_of(*each)]
    provenance = {
        "settings": settings.model_dump(),
        "analyser": analyzer.bundle.digest,
        "git": git_state(),
        "data": file_hashes([corpus], stage.data),
    }
    export(stage.out / "trained", settings, examples, stage.out / "bundle", provenance)


if __name__ == "__main__":
    run_stage(main)
