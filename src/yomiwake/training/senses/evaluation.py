"""Scores the exported all-words model on the test documents, beside its baselines."""

from typing import Any

import pandas as pd

from yomiwake.senses.tagger import SenseTagger
from yomiwake.training.senses import baselines
from yomiwake.training.senses.scores import averages, breakdown, chi_square, percent
from yomiwake.training.senses.tagging import tagged

_SURE = 0.9


def evaluate(tagger: SenseTagger, tokens: pd.DataFrame) -> tuple[dict[str, Any], dict[str, Any]]:
    """The headline figures, and the accuracies by word and by work."""
    dev, test = (tagged(tagger, tokens[tokens.split == split]) for split in ("dev", "test"))
    targets, words = test[test.target], test[~test.symbol]
    methods = {
        "all_words": targets,
        "logistic_regression": targets.assign(correct=baselines.logistic_regression(tokens) == targets.label),
        "most_frequent": targets.assign(correct=baselines.most_frequent(tokens) == targets.label),
    }
    # Documents never share a sentence's rows, but stock phrases recur from play to play.
    texts = tokens.groupby("sentence").form.agg("\t".join)
    new = targets[~targets.sentence.map(texts).isin(texts[tokens.sentence[tokens.split == "train"].unique()])]
    sure = targets[targets.confidence >= _SURE]
    metrics = {
        "targets": {"words": targets.word.nunique(), "instances": len(targets)},
        "test": {name: averages(rows) for name, rows in methods.items()},
        "chi_square": {name: chi_square(targets, rows) for name, rows in methods.items() if rows is not targets},
        "dev": averages(dev[dev.target]),
        "new_sentences": _subset(new, targets),
        "confident": _subset(sure, targets),
        "mean_confidence": percent(targets.confidence.fillna(0)),
        "every_word": {"tokens": len(words), "accuracy": percent(words.correct), "unseen": percent(words.sense.isna())},
        "megabytes": round(sum(tagger.bundle.file(name).stat().st_size for name in tagger.bundle.checksums) / 1e6, 1),
    }
    return metrics, {column: breakdown(methods, column) for column in ("word", "work")}


def _subset(rows: pd.DataFrame, whole: pd.DataFrame) -> dict[str, float]:
    return {"share": round(100 * len(rows) / len(whole), 2)} | ({"micro": percent(rows.correct)} if len(rows) else {})
