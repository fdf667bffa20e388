"""Counts that show a change in the input or the model, and hold nothing of any text."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from yomiwake.analysis import Analysis

_CONFIDENCES = (0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 1.0)
_NO_WORD = "特殊"
"""The part of speech of spaces, punctuation and symbols, which would dilute the counts."""


@dataclass
class Tally:
    by_confidence: list[int] = field(default_factory=lambda: [0] * len(_CONFIDENCES))
    total_confidence: float = 0
    unknown: int = 0


def tally(analyses: Iterable[Analysis]) -> Tally:
    counts = Tally()
    for analysis in analyses:
        for word in analysis.morphemes:
            if word.pos != _NO_WORD:
                counts.by_confidence[bisect_left(_CONFIDENCES, min(word.confidence, 1))] += 1
                counts.total_confidence += word.confidence
                counts.unknown += not word.known
    return counts


class Drift(Collector):
    """The sum of all tallies so far."""

    def __init__(self) -> None:
        self._sum = Tally()

    def add(self, counts: Tally) -> None:
        self._sum = Tally(
            [old + new for old, new in zip(self._sum.by_confidence, counts.by_confidence, strict=True)],
            self._sum.total_confidence + counts.total_confidence,
            self._sum.unknown + counts.unknown,
        )

    def collect(self) -> Iterator[Metric]:
        counts = self._sum
        words = sum(counts.by_confidence)
        buckets = [*zip(map(str, _CONFIDENCES), accumulate(counts.by_confidence), strict=True), ("+Inf", words)]
        yield HistogramMetricFamily(
            "yomiwake_word_confidence", "The confidence of each word", buckets, counts.total_confidence
        )
        yield CounterMetricFamily("yomiwake_words", "Words analysed, without spaces and symbols", words)
        yield CounterMetricFamily("yomiwake_unknown_words", "Words that no lexicon holds", counts.unknown)
