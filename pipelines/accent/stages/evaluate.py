"""Score the exported accent model."""

import pandas as pd

from yomiwake.accent.network import AccentNetwork
from yomiwake.accent.phrases import phrases_of
from yomiwake.analyzer import Analyzer
from yomiwake.formats.prosody import write_prosody
from yomiwake.speech.script import say
from yomiwake.training.accent.corpus import parse_prosody
from yomiwake.training.accent.scores import by_rules, score
from yomiwake.training.pipeline.provenance import write_json
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Score the bundle and OpenJTalk's rules on dev, by which to choose, and on test, which only reports."""
    network, analyzer = AccentNetwork(stage.out / "bundle"), Analyzer(stage.params["analyser"])
    scores = {}
    for split, sentences in pd.read_parquet(stage.data / "corpus.parquet").query("split != 'train'").groupby("split"):
        texts, labelled = sentences["text"].tolist(), list(map(parse_prosody, sentences["prosody"]))
        lines = map(write_prosody, phrases_of(map(say, analyzer.analyze_many(texts)), network))
        scores[split] = {
            "model": score(labelled, list(map(parse_prosody, lines))),
            "rules": score(labelled, list(map(by_rules, texts))),
        }
        print(split, scores[split])
    write_json(stage.out / "scores.json", scores)


if __name__ == "__main__":
    run_stage(main)
