"""A sentence's words, addressed by offsets in its text."""

from bisect import bisect_right
from itertools import accumulate

from yomiwake.morpheme import Morpheme
from yomiwake.readings.counters import COUNTERS, TAILS
from yomiwake.readings.numerals import NUMERAL, SIGNS, say
from yomiwake.text.kana import has_kanji, is_kana

NUMERAL_TAG = "数詞"
COUNTER_TAG = "名詞性名詞助数辞"
SILENT = " "
"""The reading of a word that is not said, such as the 00 of 21:00. The Wikipedia corpus writes it so."""


class Words:
    """Rules match the text and read it character by character, so they need not care where words end."""

    def __init__(self, morphemes: list[Morpheme]) -> None:
        self.morphemes = list(morphemes)
        surfaces = [word.surface for word in morphemes]
        self.text = "".join(surfaces)
        self.starts = [0, *accumulate(map(len, surfaces))]
        self.unsaid: set[int] = set()
        """The indexes of the words that the rules found to be silent, such as the comma of 1,280."""
        self.phrases: dict[int, int] = {}
        """The start of each number that the rules have read with its signs and counter, by its end."""

    def at(self, offset: int) -> Morpheme | None:
        return self.morphemes[self._index(offset)] if offset < len(self.text) else None

    def subpos(self, index: int) -> str | None:
        return self.morphemes[index].subpos if 0 <= index < len(self.morphemes) else None

    def start_of_word(self, offset: int) -> int:
        return self.starts[self._index(offset)]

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
            reading = "".join(pieces[self.starts[index] - start : self.starts[index + 1] - start])
            if not reading:
                self.unsaid.add(index)
            reading = (reading.strip(SILENT) or SILENT) if reading else _unsaid(word)
            canonical = _canonical(word, reading)
            if reading != word.reading or canonical != word.canonical:
                known = word.known or _is_sign(word.surface)  # An unknown sign would be read as written.
                self.morphemes[index] = word._replace(reading=reading, canonical=canonical, known=known)

    def _index(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1


def _is_sign(surface: str) -> bool:
    return not any(is_kana(each) or has_kanji(each) or (each.isascii() and each.isalnum()) for each in surface)


def _unsaid(word: Morpheme) -> str:
    if word.surface[0] in SIGNS or any(map(str.isalnum, word.surface)):
        return SILENT
    return word.reading if word.reading == "の" else word.surface  # a telephone number's hyphen may be said


def _canonical(word: Morpheme, reading: str) -> str | None:
    """Mend a canonical form that was made from the wrong reading. Sound changes stay out: 本/ほん also when ぼん."""
    spelling, _, old = (word.canonical or "").rpartition("/")
    if not spelling or old != word.reading or (reading == old and word.subpos != NUMERAL_TAG):
        return word.canonical
    if word.surface in COUNTERS:
        return f"{spelling}/{COUNTERS[word.surface].reading}"
    if NUMERAL.fullmatch(word.surface):
        return f"{spelling}/{say(word.surface).reading}"
    another_word = word.surface in TAILS or word.surface[0] in SIGNS or not word.known
    return f"{spelling}/{reading}" if another_word and reading != SILENT else word.canonical


def spread(parts: list[tuple[str, str]]) -> list[str]:
    """Turn spellings with their readings into a piece a character. A reading goes on its first character."""
    return [piece for spelling, reading in parts for piece in (reading, *[""] * (len(spelling) - 1))]
