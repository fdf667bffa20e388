"""A first guess at the words, from counts alone. The encoder is shown it, and greedy search starts from it."""

from typing import NamedTuple

import numpy as np

from yomiwake.support.arrays import Bools, Ints, joint

_LENGTHS, _COUNTS = 1 << 6, 1 << 16
"""More than any length or count that needs telling apart."""


class Guess(NamedTuple):
    token_at: Ints
    """For each position, the candidate that would be taken if a word started there."""
    cursors: Ints
    """The position of each word, when those candidates are followed from the first."""


def guess_words(first: Ints, ends: Ints, lengths: Ints, is_plausible: Bools, times_seen: Ints) -> Guess:
    """The longest plausible candidate that training saw, in its commonest analysis. ``first`` is the lattice's."""
    count, may_start = len(ends), first[:-1] < first[1:]
    lengths = np.minimum(lengths, _LENGTHS - 1) * is_plausible
    ranks = joint(
        is_plausible, (times_seen > 0, 2), (lengths, _LENGTHS), (np.minimum(times_seen, _COUNTS - 1), _COUNTS)
    )
    earliest_first = joint(ranks, (np.arange(count)[::-1], count))
    token_at = np.zeros(len(may_start), np.int64)
    token_at[may_start] = count - 1 - np.maximum.reduceat(earliest_first, first[:-1][may_start]) % count
    return Guess(token_at, follow(ends[token_at]))


def follow(end_at: Ints) -> Ints:
    """The position of each word from the first, given where the word at each position ends."""
    ends, cursors = end_at.tolist(), [0]
    while (end := ends[cursors[-1]]) < len(ends):
        cursors.append(end)
    return np.array(cursors)
