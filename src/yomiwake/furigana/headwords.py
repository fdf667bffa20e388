"""A word as a list would name it, whatever its inflection, and the places of listed words in an analysis."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.formats.ruby import units
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import to_hiragana

_STEM = re.compile("(.*[^ぁ-ゖー]|)", re.DOTALL)


class Headword(NamedTuple):
    spelling: str
    reading: str


def stem(spelling: str) -> str:
    """All but the hiragana at the end: 走 of 走った."""
    match = _STEM.match(spelling)
    return match[0] if match else ""


def headword(words: Sequence[Morpheme]) -> Headword:
    """Of one word or several in a row: 走る and はしる for 走った, 静か and しずか for 静かに."""
    last = _dictionary_form(words[-1])
    return Headword(
        "".join(word.surface for word in words[:-1]) + last.spelling,
        "".join(to_hiragana(word.reading).strip() for word in words[:-1]) + last.reading,
    )


def _dictionary_form(word: Morpheme) -> Headword:
    """A form stays as it is written if its kanji are read otherwise in the lemma, as in 来た and 来る."""
    written = Headword(word.surface, to_hiragana(word.reading))
    kept = stem(word.surface)
    if not (word.conj_type and kept and kept == stem(word.lemma)):
        return written
    reading = written.reading.removesuffix(word.surface[len(kept) :]) + word.lemma[len(kept) :]
    if not (word.canonical or "").endswith(f"/{reading}"):
        return written
    copula = "だ" if word.conj_type.startswith("ナ") else ""
    return Headword(word.lemma.removesuffix(copula), reading.removesuffix(copula))


def is_affix(words: Sequence[Morpheme]) -> bool:
    return len(words) == 1 and words[0].pos in ("接頭辞", "接尾辞") and not words[0].conj_type


class Finder:
    """Finds spellings where they begin and end with words, however the model has split them.

    The 家 of 音楽家 and the 一 of 一人 are not the words 家 and 一, so an affix or a piece of a quantity is not found.
    """

    def __init__(self, spellings: Collection[str]) -> None:
        self._spellings = spellings
        self._beginnings = {spelling[:length] for spelling in spellings for length in range(1, len(spelling))}

    def find(self, analysis: Analysis) -> Iterator[tuple[str, Sequence[Morpheme]]]:
        """Each spelling with its words. Of those that overlap, the leftmost wins, and then the longest."""
        if not self._spellings:
            return
        words, first = analysis.morphemes, 0
        in_quantities = {word.start for unit in units(words) for word in unit.words[1:]}
        while first < len(words):
            found, before = None, ""
            for last in range(first, len(words)):
                written = before + words[last].surface
                for spelling in before + headword([words[last]]).spelling, written:
                    if spelling in self._spellings and _stand_alone(words[first : last + 1], in_quantities):
                        found = spelling, words[first : last + 1]
                if (before := written) not in self._beginnings:
                    break
            if found:
                yield found
            first += len(found[1]) if found else 1


def _stand_alone(words: Sequence[Morpheme], in_quantities: set[int]) -> bool:
    return not is_affix(words) and in_quantities.isdisjoint((words[0].start, words[-1].end))
