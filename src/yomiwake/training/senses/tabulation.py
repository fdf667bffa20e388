"""The paper's tables 4 to 7, from every method's predictions."""

from itertools import combinations
from typing import Any

import pandas as pd

from yomiwake.training.senses.scores import breakdown, chi_square, difference, wilson_interval, with_intervals


def tabulate(predictions: pd.DataFrame) -> dict[str, Any]:
    senses, works = (
        {str(method): rows for method, rows in predictions[predictions.task == task].groupby("method", sort=False)}
        for task in ("label", "work")
    )
    compared = {method: senses[method] for method in ("separate", "logistic_regression", "most_frequent")}
    table6 = {
        "joint_sense": senses["joint"],
        "sense_only": senses["separate"],
        "joint_work": works["joint"],
        "work_only": works["work_only"],
    }
    chosen = senses["grid"].drop_duplicates("word")
    return {
        "table4": {method: with_intervals(rows) for method, rows in senses.items()},
        "table5": _by(compared, "word"),
        "table6": {name: with_intervals(rows) for name, rows in table6.items()},
        "table7": _by(compared, "work"),
        "chi_square": {
            f"{a} vs {b}": difference(senses[a], senses[b]) | chi_square(senses[a], senses[b])
            for b, a in combinations(senses, 2)
        },
        "grid": {
            word: {"epochs": int(epochs), "learning_rate": rate}
            for word, epochs, rate in zip(chosen.word, chosen.epochs, chosen.rate, strict=True)
        },
    }


def _by(methods: dict[str, pd.DataFrame], column: str) -> dict[str, dict[str, Any]]:
    intervals = methods["separate"].groupby(column).correct.agg(wilson_interval)
    return {name: row | {"separate_interval": intervals[name]} for name, row in breakdown(methods, column).items()}
