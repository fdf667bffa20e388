"""A sentence's words, addressed by offsets in its text."""

from bisect import bisect_right
from itertools import accumulate

from yomiwake.morpheme import Morpheme
from yomiwake.readings.counters import COUNTERS, TAILS
from yomiwake.readings.numerals import NUMERAL, SIGNS, say

NUMERAL_TAG = "数詞"
COUNTER_TAG = "名詞性名詞助数辞"
SILENT = " "
"""The reading of a word that is not said, such as the 00 of 21:00. The Wikipedia corpus writes it so."""


class Words:
    """Rules match the text and read it character by character, so they need not care where words end."""

    def __init__(self, morphemes: list[Morpheme]) -> None:
        self.morphemes = list(morphemes)
        self.text = "".join(word.surface for word in morphemes)
        self.starts = [0, *accumulate(len(word.surface) for word in morphemes)]

    def at(self, offset: int) -> Morpheme | None:
        return self.morphemes[self._index(offset)] if offset < len(self.text) else None

    def subpos(self, index: int) -> str | None:
        return self.morphemes[index].subpos if 0 <= index < len(self.morphemes) else None

    def end_of_word(self, offset: int) -> int:
        return self.starts[min(self._index(offset) + 1, len(self.morphemes))]

    def is_boundary(self, offset: int) -> bool:
        return self.starts[self._index(offset)] == offset

    def reading(self, start: int, end: int) -> str:
        """The reading of the words that overlap a span."""
        return "".join(word.reading for word in self.morphemes[self._index(start) : self._index(end - 1) + 1])

    def rewrite(self, start: int, pieces: list[str]) -> None:
        """Give each word from ``start`` on the pieces of its own characters."""
        for index in range(self._index(start), self._index(start + len(pieces))):
            word = self.morphemes[index]
            reading = "".join(pieces[self.starts[index] - start : self.starts[index + 1] - start]) or _unsaid(word)
            if reading != word.reading or word.subpos == NUMERAL_TAG:
                self.morphemes[index] = word._replace(reading=reading, canonical=_canonical(word, reading))

    def _index(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1


def _unsaid(word: Morpheme) -> str:
    if word.surface[0] in SIGNS or word.surface[0].isalpha():
        return SILENT
    return word.reading if word.reading == "の" else word.surface  # a telephone number's hyphen may be said


def _canonical(word: Morpheme, reading: str) -> str | None:
    """Mend a canonical form that was made from the wrong reading. Sound changes stay out: 本/ほん also when ぼん."""
    spelling, _, old = (word.canonical or "").rpartition("/")
    if not spelling or old != word.reading:
        return word.canonical
    if word.surface in COUNTERS:
        return f"{spelling}/{COUNTERS[word.surface].reading}"
    if NUMERAL.fullmatch(word.surface):
        return f"{spelling}/{say(word.surface).reading}"
    another_word = word.surface in TAILS or word.surface[0] in SIGNS or not word.known
    return f"{spelling}/{reading}" if another_word else word.canonical
