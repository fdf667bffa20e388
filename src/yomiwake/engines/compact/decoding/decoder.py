"""The steps of a search through a lattice. A token is a candidate, so it always matches the unread text."""

import numpy as np

from yomiwake.arrays import Bools, Floats, Ints, expand_ranges, joint
from yomiwake.engines.compact.candidates.lattice import Lattice
from yomiwake.engines.compact.decoding.network import HISTORY, Choices, Scorer
from yomiwake.runtime.search import Options, best_of_each

NO_WORD = -1
"""The slot that stands before a piece's first word: the last of all."""
_LOG_HALF = np.log(0.5)
_SOUNDS = 1 << 32


class LatticeDecoder:
    def __init__(self, lattice: Lattice, evidence: Ints, scorer: Scorer) -> None:
        self._lattice, self._evidence, self._scorer = lattice, evidence, scorer
        self._cursors = lattice.batch.offsets[:-1]
        self._history = np.full((len(self._cursors), HISTORY), NO_WORD)
        self._histories: list[Ints] = []

    def options(self) -> Options:
        self._histories.append(self._history)
        return self.score(self._cursors, self._history)

    def ends(self, rows: Ints, tokens: Ints) -> Bools:
        return self._lattice.batch.is_edge[self._lattice.candidates.ends[tokens]]

    def advance(self, rows: Ints, tokens: Ints) -> None:
        candidates = self._lattice.candidates
        self._cursors = candidates.ends[tokens]
        history = np.empty((len(rows), HISTORY), np.int64)
        history[:, 0], history[:, 1:] = candidates.slots[tokens], self._history[rows, :-1]
        self._history = history

    def histories(self, nodes: Ints) -> Ints:
        """The history of each of the search's hypotheses."""
        return np.concatenate(self._histories)[nodes]

    def score(self, cursors: Ints, history: Ints) -> Options:
        """The log-probability of every candidate that starts at each cursor."""
        first, candidates = self._lattice.first, self._lattice.candidates
        rows, tokens = expand_ranges(first[cursors], first[1:][cursors])
        lasts, slots = candidates.ends[tokens] - 1, candidates.slots[tokens]
        logits = self._scorer(Choices(cursors, history, rows, lasts, slots, self._evidence.take(tokens, axis=0)))
        return Options(rows, tokens, log_softmax(logits, rows))


class PoolingDecoder(LatticeDecoder):
    """For a greedy search. It offers one candidate a step: the best of those with the likeliest span and reading.

    方 as ほう may be two kinds of noun that are each less likely than かた, and more likely together.
    """

    def options(self) -> Options:
        rows, tokens, scores = super().options()
        best = best_of_each(rows, scores)
        if (is_unsure := scores[best] < _LOG_HALF).any():
            rivals = is_unsure[rows].nonzero()[0]
            pooled = np.zeros_like(scores)
            pooled[rivals] = self._pool(rows[rivals], tokens[rivals], np.exp(scores[rivals]))
            in_best_pool = pooled == pooled[best_of_each(rows, pooled)][rows]
            best = best_of_each(rows, np.where(in_best_pool, scores, -np.inf))
        return Options(rows[best], tokens[best], scores[best])

    def _pool(self, rows: Ints, tokens: Ints, probabilities: Floats) -> np.ndarray:
        """For each candidate, the probability of all those in its row that end where it does and sound alike."""
        batch, candidates = self._lattice.batch, self._lattice.candidates
        starts, ends = candidates.starts[tokens], candidates.ends[tokens]
        sounds = candidates.sounds[tokens] * batch.read_otherwise.any(starts, ends)
        _, pools = np.unique(joint(rows, (ends, len(batch) + 1), (sounds, _SOUNDS)), return_inverse=True)
        return np.bincount(pools, probabilities)[pools]


def log_softmax(logits: Floats, rows: Ints) -> Floats:
    """Normalise within each run of ``rows``, which counts up from 0."""
    first = rows.searchsorted(np.arange(rows[-1] + 1))
    shifted = logits - np.maximum.reduceat(logits, first)[rows]
    scores: Floats = shifted - np.log(np.add.reduceat(np.exp(shifted), first))[rows]
    return scores
