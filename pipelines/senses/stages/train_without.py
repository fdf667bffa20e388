"""Train a model without each corpus."""

import shutil

import pandas as pd
import torch

from yomiwake.corpus.settings import parse
from yomiwake.training.pipeline.stage import Stage, run_stage, write_placeholder
from yomiwake.training.senses.all_words import runs, train
from yomiwake.training.senses.formats import format_of
from yomiwake.training.senses.settings import NetworkSettings, corpus_settings


def main(stage: Stage) -> None:
    """With several corpora, train a model without each. They show how the real one does on unfamiliar text."""
    tokens, checkpoints = pd.read_parquet(stage.data / "tokens.parquet"), stage.out / "checkpoints_without"
    settings = parse(NetworkSettings, stage.params["all_words"] | {"epochs": stage.params["without.epochs"]}, "without")
    _, *apart = runs(tokens, stage.out)
    for run in apart:
        train(
            run.own(tokens),
            settings,
            labels_are_lexemes=format_of(corpus_settings(stage.params)).labels_are_lexemes,
            checkpoints=checkpoints / run.trained.name,
            trained=run.trained,
        )
    shutil.rmtree(checkpoints, ignore_errors=True)
    if not apart:
        (stage.out / "trained_without").mkdir(exist_ok=True)
        write_placeholder(stage.out / "trained_without" / "none")


if __name__ == "__main__":
    torch.set_flush_denormal(True)  # Gradients of unlikely words are tiny, and such numbers slow a CPU.
    run_stage(main)
