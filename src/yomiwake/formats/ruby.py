"""HTML with each reading over its kanji alone, or over a number and its counter: 走[はし]り去[さ]る, 2人[ふたり]."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.formats.alignment import Part, align
from yomiwake.morpheme import Morpheme
from yomiwake.readings.counters import AFTER_KA, COUNTERS
from yomiwake.readings.numerals import NUMERAL, SIGNS
from yomiwake.readings.words import COUNTER_TAG, NUMERAL_TAG, SILENT
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana, to_narrow

_NUMBER_AND_COUNTER = re.compile(f"[{SIGNS}]*[0-9][{SIGNS},.]*[^{SIGNS}]")
_LAST_KANA = re.compile("[ぁ-ゔァ-ヴー]*")
_WITHIN_NUMBERS = frozenset(",.・/")
_KA = frozenset("かカヶケヵ箇")


class Unit(NamedTuple):
    """What is read as one: a word, or a number and its counter. The bases of its parts rebuild its text."""

    words: Sequence[Morpheme]
    parts: list[Part]
    counted: bool = False
    """Whether it is a number and its counter, whose reading must not be divided."""


def render(analysis: Analysis) -> str:
    return (
        "".join(
            f"<ruby>{escape(base)}<rt>{escape(reading)}</rt></ruby>" if reading else escape(base)
            for unit in units(analysis.morphemes)
            for base, reading in unit.parts
        )
        + "\n"
    )


def units(words: Sequence[Morpheme]) -> Iterator[Unit]:
    start = 0
    while start < len(words):
        # The sign of ¥3万 is said at the end of the number, and the ² of 1万m² before its m.
        number_start = start + (_is_silent_sign(words[start]) and _is_currency(words[start]))
        number_end = _end_of_number(words, number_start)
        end = _end_of_counter(words, number_end) if number_end > number_start else start
        if end > number_end or start < number_start < number_end:
            while end < len(words) and _is_silent_sign(words[end]) and not _is_currency(words[end]):
                end += 1
            yield _counted(words[start:end])
        else:
            end = max(number_end, start + 1)
            yield from map(_alone, words[start:end])
        start = end


def _is_silent_sign(word: Morpheme) -> bool:
    return word.reading == SILENT and not word.surface.isspace() and not word.surface[0].isdecimal()


def _is_currency(word: Morpheme) -> bool:
    return unicodedata.category(word.surface[-1]) == "Sc"


def _alone(word: Morpheme) -> Unit:
    if is_kana(word.reading) and _NUMBER_AND_COUNTER.match(to_narrow(word.surface)) and _is_counter(word.surface[-1]):
        return _counted([word])
    return Unit([word], align(word.surface, word.reading, word.canonical))


def _counted(words: Sequence[Morpheme]) -> Unit:
    """One reading over all of it, except kana at its end: 3か月[さんかげつ], 一[ひと]つ."""
    surface = "".join(word.surface for word in words)
    reading = to_hiragana("".join(word.reading for word in words if is_kana(word.reading)))
    if not has_kanji(surface):
        return Unit(words, [(surface, None)], counted=True)
    backwards = _LAST_KANA.match(surface[::-1])
    tail = backwards[0][::-1] if backwards else ""
    if tail and reading[1:].endswith(to_hiragana(tail)):
        return Unit(words, [(surface[: -len(tail)], reading[: -len(tail)]), (tail, None)], counted=True)
    return Unit(words, [(surface, reading)], counted=True)


def _end_of_number(words: Sequence[Morpheme], start: int) -> int:
    """A model may split a number, as in 3|万, 1|,|980 and 1|/|3."""
    end = start
    while end < len(words):
        if _is_numeral(words[end]):
            end += 1
        elif start < end < len(words) - 1 and _joins(*words[end - 1 : end + 2]):
            end += 2
        else:
            break
    return end


def _is_numeral(word: Morpheme) -> bool:
    surface = to_narrow(word.surface)
    if not (surface[0] in SIGNS or surface[0].isnumeric()) or not (is_kana(word.reading) or word.reading == SILENT):
        return False
    is_figure = not has_kanji(surface) and surface.isnumeric()  # Such as Ⅲ or ①.
    return is_figure or word.subpos == NUMERAL_TAG or NUMERAL.fullmatch(surface) is not None


def _joins(before: Morpheme, mark: Morpheme, after: Morpheme) -> bool:
    """Whether a mark is within one number, and not between two as in 1,2月."""
    sign = to_narrow(mark.surface)
    if sign not in _WITHIN_NUMBERS or not _is_numeral(after):
        return False
    groups_digits = sign == "," and NUMERAL.fullmatch(to_narrow(f"{before.surface},{after.surface}")) is not None
    return groups_digits or is_kana(mark.reading)


def _end_of_counter(words: Sequence[Morpheme], start: int) -> int:
    """Where the counter that begins with this word ends, or ``start`` if there is none."""
    if start == len(words) or not is_kana(words[start].reading):
        return start
    surface = words[start].surface
    if surface in _KA:
        return start + 2 if start + 1 < len(words) and words[start + 1].surface[0] in AFTER_KA else start
    return start + 1 if words[start].subpos == COUNTER_TAG or _is_counter(surface) else start


def _is_counter(surface: str) -> bool:
    return to_narrow(surface) in COUNTERS
