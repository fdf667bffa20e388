"""Picks the sentences of an unlabelled text whose readings are most worth a person's look.

A word matters by the number of misreadings to expect of it in the whole text, which joins doubt and frequency.
Sentences are picked one by one for the most such words in the least reading. Each pick lowers the worth of its words,
so that later picks show others.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from yomiwake.analysis import SentenceSpan
from yomiwake.analyzer import Analyzer
from yomiwake.evaluation.run import analyses_of
from yomiwake.formats.marked import Mark, MarkedLine
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana

_ALTERNATIVES = 4
_LEAST_DOUBT = 0.02
"""A field's own reading of an ordinary word is missed with full confidence. Only frequency brings such a word up."""
_LEAST_DOUBT_IF_UNKNOWN = 0.5
_WORTH_LEFT_AFTER_A_SHOWING = 0.5
"""Above 0, because a reading is learned from several contexts."""
_COST_OF_A_SENTENCE = 30
"""In characters, beside its own. Without it, headings would win, and they have no context to learn from."""
_ALIKE = 0.6
"""Two sentences are alike if this share of their pairs of characters is in both."""


class _Candidate(NamedTuple):
    guess: MarkedLine
    doubts: Mapping[str, float]
    """For each marked word, the chance that it is misread here."""


def pick(analyzer: Analyzer, lines: Iterable[str], count: int, *, seen: Iterable[str] = ()) -> list[MarkedLine]:
    """Up to ``count`` sentences, the most useful first, with the model's reading on every word that has kanji.

    None is like another, or like one of the sentences ``seen``.
    """
    candidates, worth = _survey(analyzer, Counter(lines))
    shown = [_pairs(text) for text in seen]
    picked: list[MarkedLine] = []
    for candidate in _best_first(candidates, worth):
        pairs = _pairs(candidate.guess.text)
        if not any(len(pairs & other) >= _ALIKE * len(pairs | other) for other in shown):
            picked.append(candidate.guess)
            shown.append(pairs)
            for surface in candidate.doubts:
                worth[surface] *= _WORTH_LEFT_AFTER_A_SHOWING
            if len(picked) == count:
                break
    return picked


def _survey(analyzer: Analyzer, repeats: Counter[str]) -> tuple[list[_Candidate], dict[str, float]]:
    """The distinct sentences that have something to correct, and the worth of each word."""
    candidates: dict[str, _Candidate] = {}
    occurrences = Counter[str]()
    for analysis in analyses_of(analyzer, list(repeats), "", alternatives=_ALTERNATIVES):
        for sentence in analysis.sentences:
            text = sentence.text.strip()
            occurrences[text] += repeats[analysis.text]
            if text not in candidates:
                candidates[text] = _candidate(sentence)
    worth: dict[str, float] = defaultdict(float)
    for text, candidate in candidates.items():
        for surface, doubt in candidate.doubts.items():
            worth[surface] += doubt * (1 + math.log(occurrences[text]))  # Boilerplate must not drown the rest.
    return [candidate for candidate in candidates.values() if candidate.doubts], worth


def _candidate(sentence: SentenceSpan) -> _Candidate:
    origin = sentence.end - len(sentence.text.lstrip())
    words = [word for word in sentence.morphemes if has_kanji(word.surface)]
    # A mark needs a reading in kana. A word without one is left bare, but still draws its sentence up.
    marks = (Mark(w.start - origin, w.end - origin, to_hiragana(w.reading)) for w in words if is_kana(w.reading))
    return _Candidate(MarkedLine(sentence.text.strip(), tuple(marks)), {word.surface: _doubt(word) for word in words})


def _doubt(word: Morpheme) -> float:
    """Doubt between analyses that read alike, such as two parts of speech, is nothing that a mark could settle."""
    read_alike = sum(each.confidence for each in (word, *word.alternatives) if each.reading == word.reading)
    return max(1 - read_alike, _LEAST_DOUBT if word.known else _LEAST_DOUBT_IF_UNKNOWN)


def _best_first(candidates: Sequence[_Candidate], worth: Mapping[str, float]) -> Iterator[_Candidate]:
    """``worth`` may fall between two results. So a queued value is an upper bound, and only the top is renewed."""

    def entry(index: int) -> tuple[float, int]:
        guess, doubts = candidates[index]
        # The root lets a word's doubt here choose among its sentences, without counting its doubt twice in full.
        value = sum(worth[surface] * math.sqrt(doubt) for surface, doubt in doubts.items())
        return -value / (len(guess.text) + _COST_OF_A_SENTENCE), index

    queue = sorted(map(entry, range(len(candidates))))
    while queue:
        queued = heapq.heappop(queue)
        if (renewed := entry(queued[1])) == queued:
            yield candidates[queued[1]]
        else:
            heapq.heappush(queue, renewed)


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(f"\n{text}"))
