"""Score the exported all-words model."""

import pandas as pd

from yomiwake.senses import SenseTagger
from yomiwake.training.pipeline.provenance import write_json
from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.senses.evaluation import evaluate
from yomiwake.training.senses.formats import format_of
from yomiwake.training.senses.report import all_words_report
from yomiwake.training.senses.settings import corpus_settings


def main(stage: Stage) -> None:
    """Score the bundle and its baselines on the test documents."""
    tagger = SenseTagger(stage.out / "bundle")
    metrics, details = evaluate(tagger, pd.read_parquet(stage.data / "tokens.parquet"))
    write_json(stage.out / "metrics" / "all_words.json", {"digest": tagger.bundle.digest} | metrics)
    report = all_words_report(format_of(corpus_settings(stage.params)), metrics, details)
    (stage.out / "all_words.md").write_text(report, encoding="utf-8")
    for method, scores in metrics["test"].items():
        print(f"{method}: {scores['micro']:.2f} micro, {scores['macro']:.2f} macro")


if __name__ == "__main__":
    run_stage(main)
