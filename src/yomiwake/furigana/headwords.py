"""A word as a list would name it, whatever its inflection, and the places of listed words in an analysis."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import to_hiragana

NAME_TAGS = ("人名", "地名", "組織名", "固有名詞")
_STEM = re.compile("(.*[^ぁ-ゖー]|)", re.DOTALL)


class Headword(NamedTuple):
    spelling: str
    reading: str


def stem(spelling: str) -> str:
    """All but the hiragana at the end: 走 of 走った."""
    match = _STEM.match(spelling)
    return match[0] if match else ""


def headword(words: Sequence[Morpheme]) -> Headword:
    """Of one word or several in a row: 走る and はしる for 走った. 来た stays, since its kanji changes sound."""
    *first, last = words
    spelling, reading = last.surface, to_hiragana(last.reading)
    kept = stem(spelling)
    if last.conj_type and not last.conj_type.startswith("カ変") and kept and kept == stem(last.lemma):
        spelling, reading = last.lemma, reading[: len(reading) - len(spelling) + len(kept)] + last.lemma[len(kept) :]
    return Headword(
        "".join(word.surface for word in first) + spelling,
        "".join(to_hiragana(word.reading).strip() for word in first) + reading,
    )


class Finder:
    """Finds spellings where they begin and end with words, however the model has split them."""

    def __init__(self, spellings: Collection[str]) -> None:
        self._spellings = spellings
        self._beginnings = {spelling[:length] for spelling in spellings for length in range(1, len(spelling))}

    def find(self, analysis: Analysis) -> Iterator[tuple[str, Sequence[Morpheme]]]:
        """Each spelling with its words. Of those that overlap, the leftmost wins, and then the longest."""
        words, first = analysis.morphemes, 0
        while first < len(words) and self._spellings:
            found, before = None, ""
            for last in range(first, len(words)):
                written = before + words[last].surface
                for spelling in before + headword([words[last]]).spelling, written:
                    if spelling in self._spellings:
                        found = spelling, words[first : last + 1]
                if (before := written) not in self._beginnings:
                    break
            if found:
                yield found
            first += len(found[1]) if found else 1
