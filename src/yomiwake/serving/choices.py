"""Put a client's choices into an analysis."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from yomiwake.analysis import Analysis
from yomiwake.morpheme import Morpheme
from yomiwake.serving.schema import Choice
from yomiwake.speech.given import with_readings
from yomiwake.text.kana import is_kana
from yomiwake.text.restore import USER_MARK

_SPAN = {"text", "start", "end"}
_ALWAYS_LABELLED = ("lemma", "pos")


def apply_choices(analysis: Analysis, choices: Sequence[Choice], offset: int = 0) -> tuple[Analysis, list[Choice]]:
    """The analysis with the choices, and those that cannot be applied. Its text stands at ``offset`` in theirs.

    A choice for several words makes one of them, as for 1|日 read ついたち. One for a part of a word leaves the rest:
    い for the 行 of 行った gives いった.
    """
    word_spans = {(word.start, word.end) for word in analysis}
    sentence_ends = iter([*analysis.breaks, len(analysis.text)])
    applied: dict[tuple[int, int], Choice] = {}
    unapplied, done, sentence_end = [], 0, 0
    for choice in sorted(choices, key=attrgetter("start")):
        start, end = choice.start - offset, choice.end - offset
        while sentence_end <= start < len(analysis.text):
            sentence_end = next(sentence_ends)
        if done <= start < end <= sentence_end and ((start, end) in word_spans or is_kana(choice.reading)):
            applied[start, end], done = choice, end
        else:
            unapplied.append(choice)
    other_spans = [(*span, choice.reading) for span, choice in applied.items() if span not in word_spans]
    words = (_chosen(word, applied.get((word.start, word.end))) for word in with_readings(analysis, other_spans))
    return replace(analysis, morphemes=tuple(words)), unapplied


def _chosen(word: Morpheme, choice: Choice | None) -> Morpheme:
    """The user's mark keeps the rules of speech from reading the word anew."""
    if choice is None:
        return word
    given = choice.model_dump(exclude=_SPAN, exclude_unset=True)
    labels = {name: label for name, label in given.items() if label or name not in _ALWAYS_LABELLED}
    return word._replace(**labels, semantics=USER_MARK, confidence=1.0)
