"""The figures of one evaluation, as DVC and MLflow record them."""

from collections.abc import Mapping
from typing import Any

from yomiwake.evaluation.calibration import Bin, calibration_error, reliability
from yomiwake.evaluation.judge import Judged, Results
from yomiwake.evaluation.pronunciation import ReadAloud, percent_read_exactly
from yomiwake.evaluation.scores import is_respelled, scores_of
from yomiwake.evaluation.unknown import Vocabulary, generated, outside_lexicon

Readings = Mapping[str, Mapping[str, list[ReadAloud]]]
"""By split and corpus."""


def summarise(splits: dict[str, Results], readings: Readings, vocabulary: Vocabulary) -> dict[str, Any]:
    """Figures by split and corpus. A respelled set such as ``kwdlc.nouns`` goes under its corpus."""
    metrics: dict[str, Any] = {}
    for split, results in splits.items():
        corpora = metrics[split] = {}
        for name, judged in results.items():
            figures: dict[str, Any] = {"sentences": len(judged)} | scores_of(judged)
            corpus, _, kind = name.rpartition(".")
            if corpus in corpora and is_respelled(judged):
                corpora[corpus][kind] = figures
            else:
                unknown = {"outside_lexicon": outside_lexicon(judged, vocabulary), "generated": generated(judged)}
                corpora[name] = figures | unknown
    metrics["pronounced"] = {
        split: {name: _read_exactly(sentences) for name, sentences in corpora.items()}
        for split, corpora in readings.items()
    }
    return metrics | {"calibration": {"dev_ece": calibration_error(dev_reliability(splits["dev"]))}}


def as_written(results: Results) -> list[Judged]:
    """The sentences of every set that was not respelled."""
    return [each for judged in results.values() if not is_respelled(judged) for each in judged]


def dev_reliability(dev: Results) -> list[Bin]:
    return reliability(as_written(dev))


def _read_exactly(sentences: list[ReadAloud]) -> dict[str, float]:
    percent = percent_read_exactly((each.reading for each in sentences), (each.pronunciation for each in sentences))
    return {"sentences": len(sentences), "read_exactly": percent}
