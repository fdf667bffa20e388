"""A text's parts with their numbers and signs read."""

from yomiwake.analysis import Analysis
from yomiwake.morpheme import Morpheme
from yomiwake.readings.numbers import with_numbers_read
from yomiwake.readings.words import SILENT
from yomiwake.speech.given import words_to_say
from yomiwake.speech.parts import Kind, Part, divide
from yomiwake.text.kana import is_kana

_MASK = "ア"
_BEFORE_SENTENCE = " \n。、!?…「『(“"


class Utterance:
    """The number rules run once more here, on a division of the text that is the same for every model."""

    def __init__(self, analysis: Analysis) -> None:
        parts = divide(words_to_say(analysis))
        words = with_numbers_read([_masked(part) for part in parts])
        self.text, self.starts = words.text, words.starts
        """The text that the rules saw, and the offset of each part in it."""
        self.unsaid = words.unsaid
        """The indexes of the parts of numbers that are not said, such as the comma of 1,280."""
        self.number_starts = words.phrases
        """Where each number starts, with its signs and counter, by where it ends."""
        self.parts = [_with_reading(part, word) for part, word in zip(parts, words.morphemes, strict=True)]
        for index, (kind, word) in enumerate(self.parts):
            if word.surface in ("は", "へ") and _is_exclaimed(self.text, self.starts[index]):
                self.parts[index] = Part(kind, word._replace(pos="感動詞", subpos=None))
        self._numbers = {offset: end for end, start in words.phrases.items() for offset in range(start, end)}

    def in_one_number(self, first: int, last: int) -> bool:
        """Whether two parts belong to the same number."""
        return self._numbers.get(self.starts[first], 0) > self.starts[last]

    def kind(self, index: int) -> Kind | None:
        return self.parts[index].kind if 0 <= index < len(self.parts) else None


def _is_exclaimed(text: str, offset: int) -> bool:
    """A particle follows its word, so the は of 「は？」 is none, whatever the model took it for."""
    return text[offset - 1 : offset] in _BEFORE_SENTENCE and text[offset + 1 : offset + 2] in "?!。…ー〜っぁぇ」"


def _masked(part: Part) -> Morpheme:
    """Hide from the rules the digits and letters of a word that is not theirs to read."""
    word = part.word
    is_term = part.kind is Kind.LATIN and not word.surface.isalpha()
    if is_term:
        return word._replace(surface="z" * len(word.surface))
    return word._replace(surface=_MASK * len(word.surface)) if part.kind in (Kind.FIXED, Kind.LINK) else word


def _with_reading(part: Part, read: Morpheme) -> Part:
    if read.reading == part.word.reading or read.surface != part.word.surface:
        return part
    was_read = read.reading == SILENT or is_kana(read.reading)
    return Part(Kind.NUMBER if was_read and part.kind in (Kind.LATIN, Kind.SIGN) else part.kind, read)
