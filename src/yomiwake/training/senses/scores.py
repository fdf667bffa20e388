"""Accuracy and significance, from tables with one row a test instance: its ``word``, ``work`` and ``correct``."""

from typing import Any

import pandas as pd
from scipy.stats import chi2_contingency


def percent(correct: pd.Series) -> float:
    return round(100 * float(correct.mean()), 2)


def averages(rows: pd.DataFrame) -> dict[str, float]:
    """Macro is the mean of the words' accuracies; micro counts every instance alike."""
    return {"macro": percent(rows.groupby("word").correct.mean()), "micro": percent(rows.correct)}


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
