"""Pieces of text laid end to end, with the limits that forced-surface decoding must keep."""

from collections.abc import Sequence

import numpy as np

from yomiwake.arrays import Bools, Ints, code_points, offsets_of
from yomiwake.engines.compact.scripts import scripts_of
from yomiwake.engines.compact.witnesses import ask_mecab, ask_sudachi
from yomiwake.text.pieces import Piece


class Batch:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.text = "".join([piece.text for piece in pieces])
        self.codes = code_points(self.text)
        self.scripts = scripts_of(self.codes)
        self.positions = np.arange(len(self.codes))
        self.offsets = offsets_of([len(piece.text) for piece in pieces])
        """Piece ``i`` lies in ``offsets[i]:offsets[i + 1]``."""

        placed = list(zip(self.offsets.tolist(), pieces, strict=False))
        cuts = self.marks(self.offsets)
        cuts[[offset + cut for offset, piece in placed for cut in piece.cuts]] = True
        self.limits = self.next_mark(cuts)
        """The furthest that a word starting at each position may reach."""
        self.may_end = np.ones_like(cuts)
        self.may_end[[offset + join for offset, piece in placed for join in piece.joins]] = False
        self.may_end |= cuts

        self.mecab = ask_mecab(self.codes, self.offsets)
        self.sudachi = ask_sudachi(self.codes, self.offsets)

    def __len__(self) -> int:
        return len(self.codes)

    def marks(self, boundaries: Ints) -> Bools:
        """A flag for each of the ``len(self) + 1`` boundaries."""
        flags = np.zeros(len(self) + 1, np.bool_)
        flags[boundaries] = True
        return flags

    def next_mark(self, flags: Bools) -> Ints:
        """For each position, the first flagged boundary after it. The last boundary must be flagged."""
        return np.flatnonzero(flags[1:])[offsets_of(flags[1:-1])] + 1

    def word_at(self, bounds: Ints) -> Ints:
        """For each position, the word of a path that covers it."""
        return np.arange(len(bounds) - 1).repeat(bounds[1:] - bounds[:-1])


def neighbourhoods(offsets: Ints, dilations: Sequence[int]) -> Ints:
    """Each position between its two neighbours at each distance, inside its own piece: (dilations, positions, 3)."""
    lengths = offsets[1:] - offsets[:-1]
    first, last = offsets[:-1].repeat(lengths)[:, None], offsets[1:].repeat(lengths)[:, None] - 1
    steps = np.multiply.outer(dilations, (-1, 0, 1))[:, None, :]
    return np.minimum(np.maximum(np.arange(offsets[-1])[:, None] + steps, first), last)
