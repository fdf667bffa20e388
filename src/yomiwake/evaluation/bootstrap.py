"""Confidence intervals and paired tests, by resampling sentences with a fixed seed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yomiwake.evaluation.judge import FIELDS, Judged
from yomiwake.evaluation.scores import Tally, tally

RESAMPLES = 2000


class Difference(NamedTuple):
    """One score of two models on the same sentences."""

    new: float
    old: float
    low: float
    high: float
    """The 95% interval of ``new - old`` runs from ``low`` to ``high``."""
    p_loss: float
    """The one-sided p-value of a loss: the share of resamples in which the new model is no worse."""
    p_gain: float
    """Likewise of a gain."""


def intervals(judged: Sequence[Judged]) -> dict[str, tuple[float, float]]:
    """The 95% interval of each field's score."""
    return dict(zip(FIELDS, map(_interval, _resampled(tally(judged)).T), strict=True))


def compare(new: Sequence[Judged], old: Sequence[Judged]) -> dict[str, Difference]:
    if [each.sentence for each in new] != [each.sentence for each in old]:
        raise ValueError("a paired test needs the same sentences on both sides")
    return compare_tallies(tally(new), tally(old))


def compare_tallies(new: Tally, old: Tally) -> dict[str, Difference]:
    """Both must count the same sentences in the same order."""
    gains = _resampled(new) - _resampled(old)  # One seed draws the same sentences for both.
    new_scores, old_scores = new.scores(), old.scores()
    return {
        field: Difference(new_scores[field], old_scores[field], *_interval(gain), _p(gain >= 0), _p(gain <= 0))
        for field, gain in zip(new.fields, gains.T, strict=True)
    }


def _p(contrary: NDArray[np.bool_]) -> float:
    return float((contrary.sum() + 1) / (RESAMPLES + 1))


def _resampled(counted: Tally) -> NDArray[np.float64]:
    """(resamples, fields)"""
    counts, size = np.column_stack((counted.right, counted.words)), len(counted.words)
    random = np.random.default_rng(0)
    sums = np.array([np.bincount(random.integers(size, size=size), minlength=size) @ counts for _ in range(RESAMPLES)])
    return 100 * sums[:, :-1] / np.maximum(sums[:, -1:], 0.5)


def _interval(values: NDArray[np.float64]) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5]).round(2).tolist()
    return low, high
