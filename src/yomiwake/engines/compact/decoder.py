"""Decoding over a lattice. A token is a candidate, so it always matches the unread text."""

import numpy as np

from yomiwake.arrays import Bools, Floats, Ints, expand_ranges
from yomiwake.engines.compact.lattice import Lattice
from yomiwake.engines.compact.network import Step
from yomiwake.runtime.search import Options

NO_WORD = -1
"""The kind that stands before a piece's first word: the last row of the embedded entries."""


class LatticeDecoder:
    def __init__(self, lattice: Lattice, step: Step) -> None:
        self._lattice, self._step = lattice, step
        offsets = lattice.batch.offsets
        self._cursors, self._at_end = offsets[:-1], lattice.batch.marks(offsets)
        self._history = np.full((len(self._cursors), 2), NO_WORD)
        self._histories: list[Ints] = []

    def options(self) -> Options:
        self._histories.append(self._history)
        return self.score(self._cursors, self._history)

    def ends(self, rows: Ints, tokens: Ints) -> Bools:
        return self._at_end[self._lattice.ends[tokens]]

    def advance(self, rows: Ints, tokens: Ints) -> None:
        self._cursors = self._lattice.ends[tokens]
        history = self._history[rows, ::-1].copy()
        history[:, 0] = self._lattice.kinds[tokens]
        self._history = history

    def histories(self, nodes: Ints) -> Ints:
        """The last two kinds before each of the search's hypotheses."""
        return np.concatenate(self._histories)[nodes]

    def score(self, cursors: Ints, history: Ints) -> Options:
        lattice = self._lattice
        rows, tokens = expand_ranges(lattice.first[cursors], lattice.first[1:][cursors])
        lasts, kinds, evidence = lattice.ends[tokens] - 1, lattice.kinds[tokens], lattice.evidence[tokens]
        return Options(rows, tokens, log_softmax(self._step(cursors, history, rows, lasts, kinds, evidence), rows))


def log_softmax(logits: Floats, rows: Ints) -> Floats:
    """Normalise within each run of ``rows``, which counts up from 0."""
    first = rows.searchsorted(np.arange(rows[-1] + 1))
    shifted = logits - np.maximum.reduceat(logits, first)[rows]
    scores: Floats = shifted - np.log(np.add.reduceat(np.exp(shifted), first))[rows]
    return scores
