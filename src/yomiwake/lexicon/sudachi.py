"""What SudachiDict lists for a spelling, asked without analysing a sentence."""

from functools import cache

import sudachipy

from yomiwake.text.kana import is_kana, to_hiragana

_SYMBOL_READING = "キゴウ"
_LONGEST_WORD = 1000
"""Far above any that is listed. Sudachi raises an error for a very long text."""


@cache
def sudachi_dictionary() -> sudachipy.Dictionary:
    return sudachipy.Dictionary()


def listed_words(surface: str) -> list[sudachipy.Morpheme]:
    return list(sudachi_dictionary().lookup(surface)) if surface.isprintable() and len(surface) <= _LONGEST_WORD else []


def listed_readings(surface: str) -> list[str]:
    """In hiragana, without the placeholder that SudachiDict gives to symbols."""
    readings = (word.reading_form() for word in listed_words(surface) if not is_placeholder(word))
    return list(dict.fromkeys(map(to_hiragana, readings)))


def is_placeholder(word: sudachipy.Morpheme) -> bool:
    """Whether the word has no real reading."""
    reading = word.reading_form()
    return not is_kana(reading) or (reading == _SYMBOL_READING and word.part_of_speech()[0] != "名詞")
