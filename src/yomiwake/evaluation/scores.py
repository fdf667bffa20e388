"""Word-level scores, in percent."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yomiwake.annotation import Sentence
from yomiwake.evaluation.judge import FIELDS, Judged, Verdict, judge
from yomiwake.morpheme import Morpheme


class Tally(NamedTuple):
    """Counts for each sentence. Any selection of sentences scores ``right / words``."""

    right: NDArray[np.float64]
    """(sentences, fields)"""
    words: NDArray[np.float64]
    """(sentences,): the mean of the annotated and the found words, which makes the ratio F1.

    For a score that is not of words, it counts whatever is scored, such as marks.
    """
    fields: tuple[str, ...] = FIELDS

    def scores(self) -> dict[str, float]:
        totals = zip(self.fields, self.right.sum(axis=0), strict=True)
        return {field: percent(count, self.words.sum()) for field, count in totals}


def score(sentences: Iterable[Sentence], analyses: Iterable[Sequence[Morpheme]]) -> dict[str, float]:
    """F1 of each field, and the share of sentences ``restored``. Where words were respelled, only they count."""
    return scores_of(judge(sentences, analyses))


def scores_of(judged: Sequence[Judged]) -> dict[str, float]:
    return tally(judged).scores() | {"restored": percent(sum(each.restored for each in judged), len(judged))}


def tally(judged: Sequence[Judged]) -> Tally:
    only_respelled = is_respelled(judged)
    right, words = np.zeros((len(judged), len(FIELDS))), np.zeros(len(judged))
    for row, (sentence, morphemes, verdicts, _) in enumerate(judged):
        if only_respelled:
            verdicts = [verdict for word, verdict in zip(sentence.words, verdicts, strict=True) if word.respelled]
        right[row] = np.sum(verdicts, axis=0)
        words[row] = len(verdicts) if only_respelled else (len(verdicts) + len(morphemes)) / 2
    return Tally(right, words)


def tally_of(field: str, outcomes: Sequence[Sequence[bool]]) -> Tally:
    """One score, from whether each scored item of each sentence is right."""
    right = np.array([sum(of_sentence) for of_sentence in outcomes], float).reshape(-1, 1)
    return Tally(right, np.array([len(of_sentence) for of_sentence in outcomes], float), (field,))


def is_respelled(judged: Sequence[Judged]) -> bool:
    return any(word.respelled for each in judged for word in each.sentence.words)


def accuracy(verdicts: Sequence[Verdict]) -> dict[str, float]:
    """How many ``words`` there are and, if any, the share of them that is right in each field."""
    shares = {field: percent(sum(right), len(verdicts)) for field, *right in zip(FIELDS, *verdicts, strict=False)}
    return {"words": len(verdicts)} | (shares if verdicts else {})


def percent(part: float, whole: float) -> float:
    return round(float(100 * part / whole), 2) if whole else 0.0
