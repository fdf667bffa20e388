"""A sentence while rules respell it."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

import sudachipy

from yomiwake.lexicon.segments import cost, segments
from yomiwake.text.pieces import Piece

_CONTEXT = 8
"""How many characters on each side of an edit decide whether it is an improvement."""


class Edit(NamedTuple):
    """Spell ``start:end`` of the written sentence as ``text``. An empty text joins the span to what precedes it."""

    start: int
    end: int
    text: str


class Draft:
    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        self.text = piece.text
        """What rules search. It is as long as the written sentence, and has its usual kanji once those are known."""
        self.cells = list(piece.text)
        """The usual spelling of each written character, which may be empty or several characters."""
        self.joins: set[int] = set()
        """Written offsets at which no word may start."""
        self.is_touched = False

    def apply(self, *edits: Edit) -> None:
        for start, end, text in edits:
            if not self._is_cut(start + bool(text), end):
                self.cells[start:end] = _spread(text, end - start)
                self.is_touched = True

    def join(self, start: int, end: int) -> None:
        if not self._is_cut(start + 1, end):
            self.joins.update(range(start + 1, end))
            self.is_touched = True

    def _is_cut(self, start: int, end: int) -> bool:
        return bisect_left(self.piece.cuts, start) < bisect_left(self.piece.cuts, end)

    def is_edited(self, start: int, end: int) -> bool:
        return self.cells[start:end] != list(self.text[start:end])

    def gain(self, *edits: Edit) -> int:
        """How much more like Japanese the edits, which are in order and close together, make the text."""
        first, last = max(edits[0].start - _CONTEXT, 0), edits[-1].end + _CONTEXT
        return cost("".join(self.cells[first:last])) - cost("".join(self._edited(first, last, edits)))

    def word_at(self, offset: int, *edits: Edit) -> tuple[sudachipy.Morpheme, int]:
        """Sudachi's word over a written offset if the edits were made, and how far into the word that offset is."""
        first, last = max(offset - _CONTEXT, 0), max([offset, *(edit.end for edit in edits)]) + _CONTEXT
        cells = self._edited(first, last, edits)
        text = "".join(cells)
        at = min(len("".join(cells[: offset - first])), len(text) - 1)
        word = next(word for word in segments(text) if word.end() > at)
        return word, at - word.begin()

    def _edited(self, first: int, last: int, edits: Iterable[Edit]) -> list[str]:
        cells = self.cells[first:last]
        for start, end, text in edits:
            cells[start - first : end - first] = _spread(text, end - start)
        return cells


def _spread(text: str, count: int) -> list[str]:
    return [text, *[""] * (count - 1)]
