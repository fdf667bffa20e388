"""Mends the words that SudachiDict reads as another word: it files 北北東 under 北北西, and reads it ほくほくせい."""

from functools import lru_cache

from yomiwake.lexicon.haqumei import HAQUMEI_READER
from yomiwake.lexicon.sudachi import listed_readings, listed_words
from yomiwake.text.kana import has_kanji, to_hiragana

_SHORTEST = 3
"""In a shorter word, a kanji that is not sounded is usually meant so, as in 市庭 for いちば."""


@lru_cache(maxsize=4096)
def audited_reading(surface: str, reading: str) -> str:
    """Sudachi's reading, unless it is spelled from the kanji of the word's normalised form rather than from its own,
    and haqumei lists the reading that its own give."""
    words = listed_words(surface) if len(surface) >= _SHORTEST else []
    if len(words) != 1 or len(usual := words[0].normalized_form()) != len(surface):
        return reading
    differing = [pair for pair in zip(surface, usual, strict=True) if pair[0] != pair[1]]
    if len(differing) != 1 or not all(map(has_kanji, differing[0])):
        return reading
    own, other = map(listed_readings, differing[0])
    if any(sound in reading for sound in own):
        return reading
    respelled = {reading.replace(wrong, right) for wrong in other if wrong in reading for right in own}
    return said if respelled and (said := _by_haqumei(surface)) in respelled else reading


def _by_haqumei(surface: str) -> str:
    """Empty unless it lists the word."""
    with HAQUMEI_READER as reader:
        words = reader.run_frontend(surface)
    return to_hiragana(words[0].read) if len(words) == 1 else ""
