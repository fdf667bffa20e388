"""Run the paper's experiments."""

import pandas as pd

from yomiwake.training.pipeline.provenance import write_json
from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.senses.per_word.methods import METHODS, Experiments
from yomiwake.training.senses.settings import experiment_settings
from yomiwake.training.senses.stopwatch import Stopwatch


def main(stage: Stage) -> None:
    """Fine-tune an encoder for each word by each of the paper's methods, and keep their test predictions."""
    watch, folder = Stopwatch(), stage.out / "experiments"
    experiments = Experiments.prepare(pd.read_parquet(stage.data / "tokens.parquet"), experiment_settings(stage.params))
    rows = [*experiments.baselines(), *(row for method in METHODS for row in experiments.run(method))]
    write_json(folder / "size.json", experiments.size() | watch.read())
    pd.DataFrame(rows).to_parquet(folder / "predictions.parquet")


if __name__ == "__main__":
    run_stage(main)
