"""Whether a word's confidence is the chance that it is right."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from yomiwake.evaluation.judge import Judged
from yomiwake.evaluation.scores import percent

BINS = 10


class Bin(NamedTuple):
    """The words whose confidence lies in one tenth of the range. All but ``words`` are in percent."""

    low: int
    high: int
    words: int
    confidence: float
    accuracy: float


def reliability(judged: Iterable[Judged]) -> list[Bin]:
    """The bins that hold any word. A word is right when its span and every field are."""
    words = [(m.confidence, all(v)) for each in judged for m, v in zip(each.morphemes, each.of_found, strict=True)]
    confidence, right = np.array(words, float).reshape(-1, 2).T
    bins = np.clip((confidence * BINS).astype(int), 0, BINS - 1)
    counts, sure, hits = (np.bincount(bins, weights, BINS) for weights in (None, confidence, right))
    return [
        Bin(100 * i // BINS, 100 * (i + 1) // BINS, int(count), percent(sure[i], count), percent(hits[i], count))
        for i, count in enumerate(counts)
        if count
    ]


def calibration_error(bins: list[Bin]) -> float:
    """The expected calibration error, in points: the mean gap between confidence and accuracy, over words."""
    gaps = sum(each.words * abs(each.confidence - each.accuracy) for each in bins)
    return percent(gaps / 100, sum(each.words for each in bins))
