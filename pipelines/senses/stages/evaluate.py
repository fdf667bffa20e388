"""Score the exported all-words model."""

import pandas as pd

from yomiwake.senses import SenseTagger
from yomiwake.training.pipeline.provenance import write_json
from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.senses.all_words import runs
from yomiwake.training.senses.evaluation import on_raw_text, on_targets
from yomiwake.training.senses.formats import format_of
from yomiwake.training.senses.report import all_words_report
from yomiwake.training.senses.settings import corpus_settings


def main(stage: Stage) -> None:
    """Score the bundle on each corpus's test documents, beside baselines and the model that never saw that corpus."""
    tokens = pd.read_parquet(stage.data / "tokens.parquet")
    train, test = (tokens[tokens.split == split] for split in ("train", "test"))
    real, *apart = runs(tokens, stage.out)
    tagger, corpora, details = SenseTagger(real.bundle), {}, {}
    for corpus, rows in tokens.groupby("corpus"):
        targets, details[corpus] = on_targets(tagger, rows)
        raw = on_raw_text(tagger, test[test.corpus == corpus], train)
        corpora[corpus] = {"raw_text": raw, "targets": targets}
        print(f"{corpus}: F1 {raw['label']} from raw text, {targets['test']['all_words']['micro']}% of targets")
    for run in apart:
        unfamiliar = test[test.corpus == run.left_out]
        corpora[run.left_out]["unfamiliar"] = on_raw_text(SenseTagger(run.bundle), unfamiliar, run.own(train))

    size = sum(file.stat().st_size for file in real.bundle.iterdir())
    metrics = {"digest": tagger.bundle.digest, "megabytes": round(size / 1e6, 1), "corpora": corpora}
    write_json(stage.out / "metrics" / "all_words.json", metrics)
    report = all_words_report(format_of(corpus_settings(stage.params)), metrics, details)
    (stage.out / "all_words.md").write_text(report, encoding="utf-8")


if __name__ == "__main__":
    run_stage(main)
