"""Pieces of text laid end to end, with the limits that forced-surface decoding must keep.

A *position* is a character of the batch. A *boundary* lies before or after one, so there is one more of them.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from yomiwake.engines.compact.scripts import DIGIT, KANJI, LETTER, NUMERAL, SPACE, SYMBOL, of_scripts, scripts_of
from yomiwake.support.arrays import Bools, Ints, Tally, code_points, offsets_of
from yomiwake.text.pieces import Piece

_KANJI = of_scripts(KANJI, NUMERAL)
_READ_OTHERWISE = of_scripts(KANJI, NUMERAL, LETTER)
_SIGNS = of_scripts(SYMBOL, SPACE, DIGIT)


class Batch:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.text = "".join([piece.text for piece in pieces])
        self.written = "".join([piece.written or piece.text for piece in pieces])
        """As long as ``text``, which the analysers and the encoder see: 醫者 where that has 医者."""
        self.codes = code_points(self.text)
        self.scripts = scripts_of(self.codes)
        self.positions = np.arange(len(self.codes))
        self.offsets = offsets_of([len(piece.text) for piece in pieces])
        """Piece ``i`` lies in ``offsets[i]:offsets[i + 1]``."""
        self.is_edge = self.flags(self.offsets)
        """Whether a piece starts or ends at each boundary."""

        placed = list(zip(self.offsets.tolist(), pieces, strict=False))
        is_cut = self.is_edge.copy()
        is_cut[[offset + cut for offset, piece in placed for cut in piece.cuts]] = True
        self.limits = next_flagged(is_cut)
        """The furthest that a word starting at each position may reach."""
        self.may_end = ~self.flags([offset + join for offset, piece in placed for join in piece.joins]) | is_cut
        """Whether a word may start or end at each boundary."""
        self.is_spaced = self.flags([offset + space for offset, piece in placed for space in piece.spaces])
        """Whether a space was taken out at each boundary within a piece."""
        self.is_spaced &= ~self.is_edge

    def __len__(self) -> int:
        return len(self.codes)

    def flags(self, boundaries: Ints | list[int]) -> Bools:
        """For every boundary, whether it is among these."""
        flags = np.zeros(len(self.codes) + 1, np.bool_)
        flags[boundaries] = True
        return flags

    def piece_at(self, positions: Ints) -> Ints:
        return self.offsets.searchsorted(positions, side="right") - 1

    @cached_property
    def kanji(self) -> Tally:
        return Tally(_KANJI[self.scripts])

    @cached_property
    def read_otherwise(self) -> Tally:
        """Kanji and letters, which do not spell their own reading."""
        return Tally(_READ_OTHERWISE[self.scripts])

    @cached_property
    def signs(self) -> Tally:
        """Symbols, spaces and digits."""
        return Tally(_SIGNS[self.scripts])


def next_flagged(flags: Bools) -> Ints:
    """For each position, the first flagged boundary after it. The last boundary must be flagged."""
    return flags[1:].nonzero()[0][offsets_of(flags[1:-1])] + 1
