"""What counts as a right mark. A mark says how characters are read, so any division into words may meet it."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.evaluation.everyday import bare
from yomiwake.evaluation.mistakes import Mistake
from yomiwake.evaluation.scores import Tally, tally_of
from yomiwake.formats.marked import Mark, MarkedLine
from yomiwake.lexicon.table import jumandic_table
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import to_narrow

MARKS = "marks"
"""The name of the score: the share of marks that are right."""

_NOT_READ_AS_WRITTEN = re.compile("[^ぁ-ゔー]+")  # Without the ヶ of 一ヶ月, which is read か.


class Checked(NamedTuple):
    """A marked line, and what its analysis got wrong."""

    line: MarkedLine
    outcomes: list[Mistake | None]
    """One for each mark; ``None`` where it is right."""

    @property
    def mistakes(self) -> list[Mistake]:
        return [mistake for mistake in self.outcomes if mistake]


def check(line: MarkedLine, analysis: Analysis) -> Checked:
    return Checked(line, [_mistake(line.text, mark, _words_under(mark, analysis)) for mark in line.marks])


def tally_marks(checked: Sequence[Checked]) -> Tally:
    return tally_of(MARKS, [[mistake is None for mistake in each.outcomes] for each in checked])


def _words_under(mark: Mark, analysis: Analysis) -> Sequence[Morpheme]:
    first = bisect_right(analysis.morphemes, mark.start, key=attrgetter("end"))
    return analysis.morphemes[first : bisect_left(analysis.morphemes, mark.end, key=attrgetter("start"))]


def _mistake(text: str, mark: Mark, words: Sequence[Morpheme]) -> Mistake | None:
    surface, found = text[mark.start : mark.end], bare("".join(word.reading for word in words))
    before, after = text[words[0].start : mark.start], text[mark.end : words[-1].end]
    if not re.fullmatch(_any_reading_of(before) + mark.reading + _any_reading_of(after), found):
        shown = f"{found} for {before}{surface}{after}" if before or after else found
        return Mistake("reading", surface, mark.reading, shown)
    if mark.spelling and not any(_is_spelled(word, to_narrow(mark.spelling)) for word in words):
        return Mistake("canonical", surface, mark.spelling, " ".join(word.canonical or "*" for word in words))
    return None


def _any_reading_of(text: str) -> str:
    """A pattern for the part of a word outside its mark: kana stand for themselves, and kanji for any sounds."""
    return _NOT_READ_AS_WRITTEN.sub(".+", bare(unicodedata.normalize("NFKC", text)))


def _is_spelled(word: Morpheme, spelling: str) -> bool:
    canonical = to_narrow(word.canonical or "")
    spellings = (spelling, f"{spelling}だ")  # JUMAN's lemma of an adjective such as 綺麗 ends in だ.
    meant = {to_narrow(entry.canonical or "") for each in spellings for entry in jumandic_table().lookup(each)}
    return bool(canonical) and (canonical.partition("/")[0] in spellings or canonical in meant)
