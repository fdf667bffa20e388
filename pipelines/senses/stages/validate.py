"""Validate the table of tokens."""

import pandas as pd

from yomiwake.corpus.validation import require_valid
from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.senses.checks import suites
from yomiwake.training.senses.formats import format_of
from yomiwake.training.senses.settings import corpus_settings


def main(stage: Stage) -> None:
    """Check the corpus with Great Expectations. A failure names the line, and stops the pipeline."""
    tokens, form = pd.read_parquet(stage.data / "tokens.parquet"), format_of(corpus_settings(stage.params))
    require_valid(suites(tokens, form), stage.data / "validation")


if __name__ == "__main__":
    run_stage(main)
