"""Train the accent model."""

import pandas as pd
import torch

from yomiwake.analyzer import Analyzer
from yomiwake.corpus.settings import parse
from yomiwake.training.accent.examples import examples_of
from yomiwake.training.accent.export import save_trained
from yomiwake.training.accent.training import TrainingSettings, train
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Read the training sentences with the analyser, and learn their accents for that reading."""
    settings = parse(TrainingSettings, stage.params["training"], "training")
    sentences = pd.read_parquet(stage.data / "corpus.parquet").query("split == 'train'")
    analyses = Analyzer(stage.params["analyser"]).analyze_many(sentences["text"].tolist())
    examples = [pair for each in zip(analyses, sentences["prosody"], strict=True) for pair in examples_of(*each)]
    torch.set_num_threads(1)  # The batches are too small to share.
    save_trained(train(examples, settings), stage.out / "trained")


if __name__ == "__main__":
    run_stage(main)
