"""Validate the table of sentences."""

import pandas as pd

from yomiwake.corpus.validation import require_valid
from yomiwake.training.accent.checks import suites
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Check the corpus with Great Expectations. A failure names the sentence, and stops the pipeline."""
    require_valid(suites(pd.read_parquet(stage.data / "corpus.parquet")), stage.data / "validation")


if __name__ == "__main__":
    run_stage(main)
