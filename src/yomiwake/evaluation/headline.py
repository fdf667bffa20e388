"""The few figures that `dvc metrics show` prints."""

from collections.abc import Mapping
from typing import Any

_FIELDS = ("segmentation", "reading", "canonical")


def headline(metrics: Mapping[str, Any], split: str, corpus: str) -> dict[str, float]:
    """From ``summarise``: the scores of one corpus, each pronounced corpus, and the least restored of any."""
    figures = {name: of["read_exactly"] for name, of in metrics["pronounced"][split].items()}
    if scores := metrics[split].get(corpus):
        figures |= {f"{corpus}.{field}": scores[field] for field in _FIELDS}
        if "nouns" in scores:
            figures[f"{corpus}.nouns"] = scores["nouns"]["canonical"]
    if metrics[split]:
        figures["restored"] = min(of["restored"] for of in metrics[split].values())
    return figures
