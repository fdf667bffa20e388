"""The readings that an author gave, which are said in place of their words."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.lexicon.word_readings import length_read
from yomiwake.morpheme import Morpheme
from yomiwake.speech.guess import guess
from yomiwake.text.kana import KANJI, has_kanji, is_kana, to_hiragana
from yomiwake.text.restore import USER_MARK

_LONGEST_BASE = 20
_MOST_COMPARED = 2
"""Comparing more readings within one word with the model's would take too long."""
_KANA = "[ぁ-ゖゝゞァ-ヺヽヾー][ぁ-ゖゝゞァ-ヺヽヾー・ \u3000]{0,60}"
_BASE = f"[^{{}}|｜《》\n]{{1,{2 * _LONGEST_BASE}}}"
_NOTATION = re.compile(
    f"[|｜](?P<barred>{_BASE})《{_KANA}》|\\{{(?P<braced>{_BASE})\\|{_KANA}\\}}|《{_KANA}》|[(（\\[]{_KANA}[)）\\]]"
)
_NOT_KANA = re.compile("[^ぁ-ゖゝゞー]")
_LAST_KANJI = re.compile(f"[{KANJI}ヶ]+$")
_START = attrgetter("start")


class Given(NamedTuple):
    """The reading of ``text[start:end]``."""

    start: int
    end: int
    reading: str


def with_readings(analysis: Analysis, readings: Iterable[tuple[int, int, str]]) -> Analysis:
    """Put in readings, each as (start, end, kana). The words that one covers become one, which no rule reads anew."""
    words, done = list[Morpheme](), 0
    for first, stop, given in _by_words(analysis.morphemes, readings):
        words += [*analysis.morphemes[done:first], *_read_as(analysis.morphemes[first:stop], given, analysis.text)]
        done = stop
    return replace(analysis, morphemes=(*words, *analysis.morphemes[done:]))


def words_to_say(analysis: Analysis) -> Sequence[Morpheme]:
    """Where the text itself gives a reading, the word is said so and the brackets are left out.

    The notations are 薔薇（ばら）, 薔薇[ばら], 蝋燭《ろうそく》, ｜宇宙《そら》 and {林檎|りんご}.
    """
    readings, markup = [], set[int]()
    for match in _NOTATION.finditer(analysis.text):
        base = match.span(match.lastgroup) if match.lastgroup else None
        reading = _only_kana(analysis.text[base[1] if base else match.start() : match.end()])
        if base := base or _base_before(match, reading, analysis):
            readings.append(Given(*base, reading))
            markup.update(range(match.start(), base[0]), range(base[1], match.end()))
    if not readings:
        return analysis.morphemes
    words = tuple(piece for word in analysis for piece in _outside(word, markup))
    return with_readings(replace(analysis, morphemes=words), readings).morphemes


def _only_kana(text: str) -> str:
    return _NOT_KANA.sub("", to_hiragana(text))


def _base_before(brackets: re.Match[str], reading: str, analysis: Analysis) -> tuple[int, int] | None:
    """The words that can be read so. Other kana in brackets are an aside or a title: 果物（りんご）, 映画《トトロ》."""
    end = brackets.start()
    first, stop = (bisect_left(analysis.morphemes, offset, key=_START) for offset in (end - _LONGEST_BASE, end))
    words = analysis.morphemes[first:stop]
    for index, word in enumerate(words):  # The model also reads Latin words, numbers and a user's names.
        as_analysed = to_hiragana("".join(each.reading for each in words[index:]))
        if reading == as_analysed and not is_kana(analysis.text[word.start : end]):
            return word.start, end
    if length := length_read(analysis.text[max(end - _LONGEST_BASE, 0) : end], reading):
        return end - length, end
    kanji = _LAST_KANJI.search(analysis.text, max(end - _LONGEST_BASE, 0), end)
    is_ruby = brackets[0][0] == "《" and brackets[0] == to_hiragana(brackets[0])
    return kanji.span() if kanji and is_ruby else None


def _outside(word: Morpheme, markup: set[int]) -> list[Morpheme]:
    """What is left of a word without the markup. A model may have joined a bracket to its neighbour."""
    kept = [offset for offset in range(word.start, word.end) if offset not in markup]
    if len(kept) == len(word.surface):
        return [word]
    characters = [(offset, word.surface[offset - word.start]) for offset in kept]
    return [word._replace(surface=each, reading=each, start=offset, end=offset + 1) for offset, each in characters]


def _by_words(
    words: Sequence[Morpheme], readings: Iterable[tuple[int, int, str]]
) -> Iterator[tuple[int, int, list[Given]]]:
    """Each slice of the words that readings touch, with those readings. One that overlaps another is passed over."""
    first = stop = done = 0
    group: list[Given] = []
    for start, end, written in sorted(readings):
        if not (reading := _only_kana(written)) or not done <= start < end:
            continue
        index = bisect_right(words, start, key=_START) - 1
        if group and index >= stop:
            yield first, stop, group
            group = []
        first, stop, done = first if group else index, bisect_left(words, end, key=_START), end
        group.append(Given(start, end, reading))
    if group:
        yield first, stop, group


def _read_as(words: Sequence[Morpheme], given: list[Given], text: str) -> Sequence[Morpheme]:
    start, end = words[0].start, words[-1].end
    readings = {each.start: each.reading for each in given}
    stretches = list(pairwise(sorted({start, end, *readings, *(each.end for each in given)})))
    agreement = "".join(readings.get(first, ".+") for first, _ in stretches)
    reading = "".join(word.reading for word in words)
    if len(given) > _MOST_COMPARED or not re.fullmatch(agreement, reading):
        reading = "".join(readings.get(first) or _read_alone(text[first:last]) for first, last in stretches)
    elif all(map(has_kanji, (word.surface for word in words))) and len(words) > 1:
        return words  # Kept apart, they show where a vowel is said afresh: 子|牛 is not コーシ.
    semantics = words[-1].semantics if words[-1].semantics.startswith(USER_MARK) else USER_MARK
    surface = text[start:end]
    return [words[-1]._replace(surface=surface, reading=reading, lemma=surface, start=start, semantics=semantics)]


def _read_alone(rest: str) -> str:
    """The rest of a word of which the author read a part: the った of 行《おこな》った."""
    return to_hiragana(rest if is_kana(rest) else guess(rest))
