"""The paper's tables 4 to 7, from every method's predictions."""

from itertools import combinations
from typing import Any

import pandas as pd

from yomiwake.training.senses.scores import averages, breakdown, chi_square


def tabulate(predictions: pd.DataFrame) -> dict[str, Any]:
    senses, works = (
        {str(method): rows for method, rows in predictions[predictions.task == task].groupby("method", sort=False)}
        for task in ("label", "work")
    )
    compared = {method: senses[method] for method in ("separate", "most_frequent")}
    table6 = {
        "joint_sense": senses["joint"],
        "sense_only": senses["separate"],
        "joint_work": works["joint"],
        "work_only": works["work_only"],
    }
    chosen = senses["grid"].drop_duplicates("word")
    return {
        "table4": {method: averages(rows) for method, rows in senses.items()},
        "table5": breakdown(compared, "word"),
        "table6": {name: averages(rows) for name, rows in table6.items()},
        "table7": breakdown(compared, "work"),
        "chi_square": {f"{a} vs {b}": chi_square(senses[a], senses[b]) for a, b in combinations(senses, 2)},
        "grid": {
            word: {"epochs": int(epochs), "learning_rate": rate}
            for word, epochs, rate in zip(chosen.word, chosen.epochs, chosen.rate, strict=True)
        },
    }
