"""Greedy and beam search over a batch, for any decoder that lists the tokens it allows."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from yomiwake.support.arrays import Floats, Ints


class Options(NamedTuple):
    """The tokens that may come next, grouped by row in ascending order. Every row has at least one."""

    rows: Ints
    tokens: Ints
    scores: Floats
    """Log-probabilities."""


class Decoder(Protocol):
    """Holds one row for each live hypothesis. It starts with one row for each source."""

    def options(self) -> Options: ...

    def advance(self, rows: Ints, tokens: Ints) -> None:
        """Keep only ``rows``, which may repeat, and extend each by its token."""

    def ends(self, rows: Ints, tokens: Ints) -> NDArray[np.bool_]:
        """Whether each token would finish its row."""


class Paths(NamedTuple):
    """The best sequence for each source: those of source ``i`` lie in ``offsets[i]:offsets[i + 1]``."""

    offsets: Ints
    tokens: Ints
    scores: Floats
    nodes: Ints
    """The hypothesis that each token extended, counting the rows of all calls to ``options`` in order."""


def search(decoder: Decoder, sources: int, *, beam: int = 1, margin: float | None = None) -> Paths:
    """Find each source's most probable sequence. Rows are dropped as soon as they finish or cannot win.

    With a ``margin``, so are those whose log-probability trails the best of their source by more than that.
    """
    source = np.arange(sources)
    total = np.zeros(sources)
    previous = np.full(sources, -1)
    best_total, best_last = np.full(sources, -np.inf), np.full(sources, -1)
    history: list[tuple[Ints, Ints, Floats, Ints]] = []
    taken = nodes = 0
    while len(source):
        options = decoder.options()
        if beam == 1:
            chosen = best_of_each(options.rows, options.scores)
        else:
            chosen = _top_of_each(source[options.rows], total[options.rows] + options.scores, beam, margin)
        rows, tokens, scores = options.rows[chosen], options.tokens[chosen], options.scores[chosen]
        history.append((previous[rows], tokens, scores, rows + nodes))
        nodes += len(source)
        source, total, previous = source[rows], total[rows] + scores, np.arange(taken, taken + len(rows))
        taken += len(rows)
        ended = decoder.ends(rows, tokens)
        if ended.any():
            # Worst first, so that the best of a source is the last to be written.
            better = np.flatnonzero(ended & ((total > best_total[source]) | (best_last[source] < 0)))[::-1]
            best_total[source[better]], best_last[source[better]] = total[better], previous[better]
        live = ~ended if beam == 1 else ~ended & ((total > best_total[source]) | (best_last[source] < 0))
        source, total, previous = source[live], total[live], previous[live]
        if len(source):
            decoder.advance(rows[live], tokens[live])
    return _trace(history, best_last)


def best_of_each(groups: Ints, values: Floats) -> Ints:
    """The index of the first maximum in each run of ``groups``, which counts up from 0."""
    if groups[-1] == 0:
        return values.argmax(0, keepdims=True)
    ids = np.arange(groups[-1] + 1)
    peaks = np.maximum.reduceat(values, groups.searchsorted(ids))
    at_peak = np.flatnonzero(~(values < peaks[groups]))
    return at_peak[groups[at_peak].searchsorted(ids)]


def _top_of_each(groups: Ints, values: NDArray[np.floating], count: int, margin: float | None) -> Ints:
    """In each run of the sorted ``groups``, the places of the ``count`` best values within ``margin``, best first."""
    order, firsts = np.lexsort((-values, groups)), groups.searchsorted(groups)
    kept = np.arange(len(order)) - firsts < count
    if margin is not None:
        kept &= values[order] >= values[order[firsts]] - margin
    return order[kept]


def _trace(history: list[tuple[Ints, Ints, Floats, Ints]], last: Ints) -> Paths:
    if not history:
        empty = np.zeros(0, np.int64)
        return Paths(np.zeros(1, np.int64), empty, np.zeros(0, np.float32), empty)
    previous, tokens, scores, nodes = (np.concatenate(column) for column in zip(*history, strict=True))
    previous = np.append(previous, -1)  # A path that has reached its start stays there.
    steps = np.empty((len(history), len(last)), np.int64)
    for step in steps[::-1]:
        step[:] = last
        last = previous[last]
    used = steps.T >= 0
    path = steps.T[used]
    return Paths(np.append(0, used.sum(axis=1).cumsum()), tokens[path], scores[path], nodes[path])
