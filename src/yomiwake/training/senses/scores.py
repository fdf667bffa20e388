"""Accuracy and significance, from tables with one row a test instance: its ``word``, ``work`` and ``correct``."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import binomtest, chi2_contingency

_RESAMPLES = 2000


def percent(correct: pd.Series) -> float:
    return round(100 * float(correct.mean()), 2)


def averages(rows: pd.DataFrame) -> dict[str, float]:
    """Macro is the mean of the words' accuracies; micro counts every instance alike."""
    return {"macro": percent(rows.groupby("word").correct.mean()), "micro": percent(rows.correct)}


def with_intervals(rows: pd.DataFrame) -> dict[str, Any]:
    """The ``averages``, each with its 95% interval."""
    right, asked = _resampled(rows)
    by_word = np.divide(right, asked, out=np.full_like(right, np.nan), where=asked > 0)
    scores = averages(rows)
    return {
        "macro": scores["macro"],
        "macro_interval": _middle_95(np.nanmean(by_word, axis=1)),
        "micro": scores["micro"],
        "micro_interval": _middle_95(right.sum(1) / asked.sum(1)),
    }


def difference(first: pd.DataFrame, second: pd.DataFrame) -> dict[str, Any]:
    """By how many points of micro accuracy the first method leads on the same instances, with a 95% interval."""
    (ours, asked), (theirs, _) = _resampled(first), _resampled(second)
    lead = round(percent(first.correct) - percent(second.correct), 2)
    return {"lead": lead, "lead_interval": _middle_95((ours - theirs).sum(1) / asked.sum(1))}


def wilson_interval(correct: pd.Series) -> str:
    """The 95% interval of one word's or one work's accuracy, which have too few documents to resample."""
    return _interval(*binomtest(int(correct.sum()), len(correct)).proportion_ci(method="wilson"))


def _resampled(rows: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Right answers and instances, ``(resamples, words)``. Whole documents are drawn, as each repeats its senses."""
    cells = rows.groupby(["document", "word"]).correct
    right, asked = (counts.unstack(fill_value=0).to_numpy(float) for counts in (cells.sum(), cells.size()))
    draws = np.random.default_rng(0).multinomial(len(asked), np.full(len(asked), 1 / len(asked)), _RESAMPLES)
    return draws @ right, draws @ asked


def _middle_95(shares: np.ndarray) -> str:
    return _interval(*np.percentile(shares, [2.5, 97.5]))


def _interval(low: float, high: float) -> str:
    return f"{100 * low:.1f} to {100 * high:.1f}"


def breakdown(methods: dict[str, pd.DataFrame], column: str) -> dict[str, dict[str, Any]]:
    """Each method's accuracy by word or by work, the one with the most instances first."""
    table: dict[str, dict[str, Any]] = {}
    for method, rows in methods.items():
        for name, correct in rows.groupby(column).correct:
            table.setdefault(str(name), {"instances": len(correct)})[method] = percent(correct)
    return dict(sorted(table.items(), key=lambda item: -item[1]["instances"]))


def chi_square(first: pd.DataFrame, second: pd.DataFrame) -> dict[str, float]:
    """Pearson's test, without Yates's correction, on two methods' counts of right and wrong answers."""
    counts = [[int(rows.correct.sum()), int((~rows.correct).sum())] for rows in (first, second)]
    if not all(map(sum, zip(*counts, strict=True))):  # Both are always right, or always wrong.
        return {"chi2": 0.0, "p": 1.0}
    result = chi2_contingency(counts, correction=False)
    return {"chi2": round(float(result.statistic), 2), "p": float(f"{result.pvalue:.3g}")}
