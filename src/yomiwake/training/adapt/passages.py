"""A user's text as the engine is given it: with its characters normalised, and one sentence at a time."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from yomiwake.engines.compact.engine import CompactEngine
from yomiwake.formats.marked import MarkedLine
from yomiwake.lexicon.entry import Entry
from yomiwake.spellings.characters import with_usual_characters
from yomiwake.text.pieces import Piece, breaks_to_fit
from yomiwake.text.sentences import find_breaks
from yomiwake.text.spelling import spell
from yomiwake.training.adapt.field import ALL_FOLDS

Choice = tuple[Entry, ...]
"""The entries that are right for a word. They have one surface, and differ in what its label leaves open."""


class Label(NamedTuple):
    start: int
    end: int
    choice: Choice


class Passage(NamedTuple):
    text: str
    labels: tuple[Label, ...] = ()
    is_everyday: bool = False
    """Whether the parent model can be trusted with a corrected word that has no label here."""
    scores: int = ALL_FOLDS
    """Which table of the field's scores it is shown: see ``FieldScores``."""

    def replaced(self, start: int, end: int, surface: str, choice: Choice = ()) -> "Passage":
        """The passage with another word in place of ``text[start:end]``, which ``choice`` labels."""
        shift = len(surface) - (end - start)
        before = [label for label in self.labels if label.end <= start]
        new = [Label(start, start + len(surface), choice)] if choice else []
        after = [Label(each.start + shift, each.end + shift, each.choice) for each in self.labels if each.start >= end]
        return self._replace(text=self.text[:start] + surface + self.text[end:], labels=(*before, *new, *after))


def usual_sentences(line: MarkedLine) -> Iterator[MarkedLine]:
    """The line's sentences, each with its marks. A mark on characters that the engine never sees is dropped."""
    spelling = spell(line.text)
    written_offsets = spelling.offsets or range(len(spelling.text) + 1)
    marks = [
        mark._replace(start=bisect_left(written_offsets, mark.start), end=bisect_left(written_offsets, mark.end))
        for mark in line.marks
    ]
    joins = {offset for mark in marks for offset in range(mark.start + 1, mark.end)}
    breaks = [offset for offset in find_breaks(spelling.text) if offset not in joins]
    for first, last in pairwise([0, *breaks, len(spelling.text)]):
        sentence = Piece(spelling.text[first:last].replace("\n", " "))
        cuts = [first + cut for cut in breaks_to_fit(sentence, CompactEngine.max_length)]
        for start, end in pairwise([first, *cuts, last]):
            inside = [
                mark._replace(start=mark.start - start, end=mark.end - start)
                for mark in marks
                if start <= mark.start < mark.end <= end
            ]
            if text := sentence.text[start - first : end - first]:
                yield MarkedLine(with_usual_characters(text), tuple(inside), line.place)
