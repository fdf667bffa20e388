"""Morphemes in a short notation, as a model might hand them to the number rules."""

from yomiwake.morpheme import Morpheme
from yomiwake.readings.numbers import read_numbers
from yomiwake.readings.numerals import NUMERAL


def words(notation):
    """Build words from ``surface[=reading][@subpos]`` items. A final ``?`` marks an unknown word."""
    morphemes, start = [], 0
    for item in notation.split():
        rest, _, subpos = item.partition("@")
        surface, _, reading = rest.partition("=")
        tag = subpos.strip("?") or ("数詞" if NUMERAL.fullmatch(surface) and subpos != "?" else "普通名詞")
        end = start + len(surface)
        morphemes.append(
            Morpheme(
                surface, reading or surface, surface, None, "名詞", tag, None, None, start, end, known="?" not in subpos
            )
        )
        start = end
    return morphemes


def read(notation):
    """The words' readings after the rules, with a bar between them."""
    return "|".join(word.reading for word in read_numbers(words(notation)))
