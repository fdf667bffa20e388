"""Scores an exported all-words model on one corpus's documents, from raw text and from given tokens."""

from typing import Any

import pandas as pd

from yomiwake.senses.tagger import SenseTagger
from yomiwake.training.senses import baselines
from yomiwake.training.senses.scores import averages, breakdown, chi_square, percent
from yomiwake.training.senses.tagging import tagged, tagged_text

_SURE = 0.9
_BINS = 10


def on_raw_text(tagger: SenseTagger, test: pd.DataFrame, train: pd.DataFrame) -> dict[str, Any]:
    """F1 over all words, punctuation included, and how well confidence foretells being right.

    ``train`` is what the model learned from. It tells which test words are rare or spelled in a new way.
    """
    words = tagged_text(tagger, test)
    right, found = words[words.side != "right_only"], words[words.side != "left_only"]
    labelled = found[found.sense.notna()]

    def f1(hits: pd.Series) -> float:
        return round(200 * int(hits.sum()) / (len(right) + len(found)), 2)

    seen = (right.form + "\t" + right.label).map((train.form + "\t" + train.label).value_counts()).fillna(0)
    is_known = right.label.isin(train.label.unique())
    groups = {"other_spelling": (seen == 0) & is_known, "new_label": ~is_known, "seen_once": seen == 1}
    once = labelled[labelled.form.isin(train.form.value_counts().loc[lambda counts: counts == 1].index)]
    return {
        "words": len(right),
        "segmentation": f1(words.side == "both"),
        "label": f1(words.correct),
        "label_and_pos": f1(words.correct & (words.pos == words.found_pos)),
        "unlabelled": percent(found.sense.isna()),
        "calibration_error": _calibration_error(labelled),
        "recall": {name: _subset(right[rows], right) for name, rows in groups.items()},
        "confidence": {
            "all": _confidence(labelled, labelled),
            "sure": _confidence(labelled[labelled.confidence >= _SURE], labelled),
            "form_seen_once": _confidence(once, labelled),
        },
    }


def on_targets(tagger: SenseTagger, tokens: pd.DataFrame) -> tuple[dict[str, Any], dict[str, Any]]:
    """Accuracy on the target words in given tokens, beside the baselines'; and the same by word and by work."""
    dev, test = (tagged(tagger, tokens[tokens.split == split]) for split in ("dev", "test"))
    targets = test[test.target]
    methods = {
        "all_words": targets,
        "logistic_regression": targets.assign(correct=baselines.logistic_regression(tokens) == targets.label),
        "most_frequent": targets.assign(correct=baselines.most_frequent(tokens) == targets.label),
    }
    # Documents never share a sentence's rows, but stock phrases recur from play to play.
    texts = tokens.groupby("sentence").form.agg("\t".join)
    new = targets[~targets.sentence.map(texts).isin(texts[tokens.sentence[tokens.split == "train"].unique()])]
    metrics = {
        "words": targets.word.nunique(),
        "instances": len(targets),
        "test": {name: averages(rows) for name, rows in methods.items()},
        "chi_square": {name: chi_square(targets, rows) for name, rows in methods.items() if rows is not targets},
        "dev": averages(dev[dev.target]),
        "new_sentences": _subset(new, targets),
        "every_word": percent(test.correct[~test.symbol]),
    }
    return metrics, {column: breakdown(methods, column) for column in ("word", "work")}


def _subset(rows: pd.DataFrame, whole: pd.DataFrame) -> dict[str, float]:
    share = round(100 * len(rows) / len(whole), 2)
    return {"share": share} | ({"right": percent(rows.correct)} if len(rows) else {})


def _confidence(rows: pd.DataFrame, whole: pd.DataFrame) -> dict[str, float]:
    return _subset(rows, whole) | ({"mean_confidence": percent(rows.confidence)} if len(rows) else {})


def _calibration_error(rows: pd.DataFrame) -> float:
    """The gap between confidence and accuracy in each tenth of the range, in points, averaged over words."""
    gaps = (rows.confidence - rows.correct).groupby((rows.confidence * _BINS).astype(int)).sum()
    return round(100 * float(gaps.abs().sum()) / len(rows), 2)
