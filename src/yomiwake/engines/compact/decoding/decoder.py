"""The steps of a search through a lattice. A token is a candidate, so it always matches the unread text."""

from typing import NamedTuple

import numpy as np

from yomiwake.engines.compact.candidates.lattice import Lattice
from yomiwake.engines.compact.decoding.network import HISTORY, Choices, Scorer
from yomiwake.runtime.search import Options, best_of_each, search
from yomiwake.support.arrays import Bools, Floats, Ints, expand_ranges, joint

NO_WORD = -1
"""The slot that stands before a piece's first word: the last of all."""
_LOG_HALF = np.log(0.5)
_SOUNDS = 1 << 32


class Chosen(NamedTuple):
    """The words of a batch. Those of piece ``i`` lie in ``offsets[i]:offsets[i + 1]``."""

    offsets: Ints
    tokens: Ints
    scores: Floats
    histories: Ints


class LatticeDecoder:
    def __init__(self, lattice: Lattice, evidence: Ints, scorer: Scorer) -> None:
        self.lattice, self.evidence, self._scorer = lattice, evidence, scorer
        self._cursors = lattice.batch.offsets[:-1]
        self._history = np.full((len(self._cursors), HISTORY), NO_WORD)
        self._histories: list[Ints] = []

    def search(self, beam: int = 1) -> Chosen:
        """Take a step at a time, in all the pieces together. A decoder can do this once."""
        paths = search(self, len(self._cursors), beam=beam)
        return Chosen(paths.offsets, paths.tokens, paths.scores, np.concatenate(self._histories)[paths.nodes])

    def options(self) -> Options:
        self._histories.append(self._history)
        return self.score(self._cursors, self._history)

    def ends(self, rows: Ints, tokens: Ints) -> Bools:
        return self.lattice.batch.is_edge[self.lattice.candidates.ends[tokens]]

    def advance(self, rows: Ints, tokens: Ints) -> None:
        candidates = self.lattice.candidates
        self._cursors = candidates.ends[tokens]
        history = np.empty((len(rows), HISTORY), np.int64)
        history[:, 0], history[:, 1:] = candidates.slots[tokens], self._history[rows, :-1]
        self._history = history

    def best(self, cursors: Ints, history: Ints) -> Options:
        """The one candidate that a greedy search takes at each cursor."""
        options = self.score(cursors, history)
        best = self._best_of(options)
        return Options(options.rows[best], options.tokens[best], options.scores[best])

    def score(self, cursors: Ints, history: Ints) -> Options:
        """The log-probability of every candidate that starts at each cursor."""
        first, candidates = self.lattice.first, self.lattice.candidates
        rows, tokens = expand_ranges(first[cursors], first[1:][cursors])
        lasts, slots = candidates.ends[tokens] - 1, candidates.slots[tokens]
        logits = self._scorer(Choices(cursors, history, rows, lasts, slots, self.evidence.take(tokens, axis=0)))
        return Options(rows, tokens, log_softmax(logits, rows))

    def _best_of(self, options: Options) -> Ints:
        return best_of_each(options.rows, options.scores)


class PoolingDecoder(LatticeDecoder):
    """Its ``best`` is the best of the candidates with the likeliest span and reading.

    方 as ほう may be two kinds of noun that are each less likely than かた, and more likely together.
    """

    def _best_of(self, options: Options) -> Ints:
        rows, tokens, scores = options
        best = best_of_each(rows, scores)
        if (is_unsure := scores[best] < _LOG_HALF).any():
            rivals = is_unsure[rows].nonzero()[0]
            pooled = np.zeros_like(scores)
            pooled[rivals] = self._pool(rows[rivals], tokens[rivals], np.exp(scores[rivals]))
            in_best_pool = pooled == pooled[best_of_each(rows, pooled)][rows]
            best = best_of_each(rows, np.where(in_best_pool, scores, -np.inf))
        return best

    def _pool(self, rows: Ints, tokens: Ints, probabilities: Floats) -> np.ndarray:
        """For each candidate, the probability of all those in its row that end where it does and sound alike."""
        batch, candidates = self.lattice.batch, self.lattice.candidates
        starts, ends = candidates.starts[tokens], candidates.ends[tokens]
        sounds = candidates.sounds[tokens] * batch.read_otherwise.any(starts, ends)
        _, pools = np.unique(joint(rows, (ends, len(batch) + 1), (sounds, _SOUNDS)), return_inverse=True)
        return np.bincount(pools, probabilities)[pools]


def histories_along(slots: Ints, pieces: Ints) -> Ints:
    """The history of each word of a path, from the slot and the piece of each."""
    histories = np.full((len(slots), HISTORY), NO_WORD)
    for back in range(1, HISTORY + 1):
        histories[back:, back - 1] = np.where(pieces[back:] == pieces[:-back], slots[:-back], NO_WORD)
    return histories


def log_softmax(logits: Floats, rows: Ints) -> Floats:
    """Normalise within each run of ``rows``, which counts up from 0."""
    first = rows.searchsorted(np.arange(rows[-1] + 1))
    shifted = logits - np.maximum.reduceat(logits, first)[rows]
    scores: Floats = shifted - np.log(np.add.reduceat(np.exp(shifted), first))[rows]
    return scores
