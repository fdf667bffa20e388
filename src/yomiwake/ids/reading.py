"""Replaces a reading that cannot be: a placeholder, a blank, or one that drops the word's own kana."""

import re

import sudachipy

from yomiwake.lexicon.segments import segments
from yomiwake.lexicon.sudachi import is_placeholder, listed_readings
from yomiwake.lexicon.table import jumandic_table
from yomiwake.text.fit import as_spelled, fits, write_out
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana
from yomiwake.text.patterns import A_KANJI

_GETA = "〓"
"""The mark that printers set for a character that they lack. Models learn it from dictionaries."""
_SYMBOL = "きごう"
"""SudachiDict reads every symbol so."""
_MAY_SAY_SYMBOL = re.compile("[号號合郷毫豪剛強業]|[ごゴ][うウ]")
_KANJI_OR_NOT = re.compile(f"{A_KANJI}|(?:(?!{A_KANJI}).)+")
_PLAIN_HIRAGANA = re.compile("[ぁ-ゔ]+")
_ONLY_KANJI = re.compile(f"{A_KANJI}+")
_COUNTING_KE = str.maketrans("ゖゕ", "かか")


def sound_reading(surface: str, reading: str) -> str:
    """The reading if it is possible. Otherwise a dictionary's, in which an unreadable character stays as written."""
    if reading == surface and _PLAIN_HIRAGANA.fullmatch(surface):
        return reading
    if spelled := as_spelled(surface):
        return spelled
    if _is_possible(surface, reading):
        return reading
    listed = [entry.reading for entry in jumandic_table().lookup(surface)] + listed_readings(surface)
    for each in listed:
        if is_kana(each) and _is_possible(surface, each):
            return each
    pieces: list[str] = []
    for word in segments(write_out(surface)):
        pieces.append(pieces[-1] if pieces and word.raw_surface() == "々" else _read(word))
    return "".join(pieces).translate(_COUNTING_KE)


def without_linking_no(surface: str, reading: str) -> str:
    """The corpora put into a name the の of 菅原道真 (すがわらのみちざね) and of 上総国 (かずさのくに)."""
    if not reading.endswith("の") or not has_kanji(surface[-1]):
        return reading
    listed = [entry.reading for entry in jumandic_table().lookup(surface)]
    return reading[:-1] if reading not in listed and reading[:-1] in listed + listed_readings(surface) else reading


def _is_possible(surface: str, reading: str) -> bool:
    if (_GETA in reading and _GETA not in surface) or (_SYMBOL in reading and not _MAY_SAY_SYMBOL.search(surface)):
        return False
    if "ゖ" in reading and "ゖ" not in surface:  # The ヶ of 三ヶ日, merely put into hiragana.
        return False
    if _ONLY_KANJI.fullmatch(surface) and is_kana(reading):
        return True
    return fits(surface, reading) and not has_kanji(reading)


def _read(word: sudachipy.Morpheme) -> str:
    surface, reading = word.raw_surface(), to_hiragana(word.reading_form())
    if has_kanji(surface) and not is_placeholder(word) and fits(surface, reading):
        return reading
    pieces: list[str] = []
    for part in _KANJI_OR_NOT.findall(surface):
        if part == "々" and pieces:
            pieces.append(pieces[-1])
        else:
            pieces.append((has_kanji(part) and _read_kanji(part)) or to_hiragana(part))
    return "".join(pieces)


def _read_kanji(kanji: str) -> str | None:
    listed = [entry.reading for entry in jumandic_table().lookup(kanji)] + listed_readings(kanji)
    return next(filter(is_kana, listed), None)
