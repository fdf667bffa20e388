"""The ways to divide a batch of texts into words.

``scores[text, start, length - 1]`` is the score of one word. A path's score is the sum of its words', and its
probability is in proportion to the exponential of that.
"""

from collections.abc import Iterator

import numpy as np

from yomiwake.senses.lattice import Array

IMPOSSIBLE = -1e9


def word_probabilities(scores: Array) -> tuple[Array, Array]:
    """The probability that the path holds each word, and each text's log of the sum over all its paths."""
    texts, length, longest = scores.shape
    before = np.full((texts, length + longest), IMPOSSIBLE)
    before[:, 0] = 0
    for start in range(length):
        reached = before[:, start + 1 : start + 1 + longest]
        np.logaddexp(reached, before[:, start, None] + scores[:, start], out=reached)
    after = _to_the_end(scores, np.logaddexp)
    through = before[:, :length, None] + scores + _after_each_word(after, longest)
    return np.exp(through - after[:, :1, None]), after[:, 0]


def best_paths(scores: Array) -> Iterator[list[tuple[int, int]]]:
    """For each text, the start and end of every word on its best path."""
    _, length, longest = scores.shape
    best_lengths = (scores + _after_each_word(_to_the_end(scores, np.maximum), longest)).argmax(2) + 1
    for lengths in best_lengths.tolist():
        words, start = [], 0
        while start < length:
            words.append((start, start + lengths[start]))
            start += lengths[start]
        yield words


def _to_the_end(scores: Array, combine: np.ufunc) -> Array:
    """The combined score of the paths from each offset to the end of the text."""
    texts, length, longest = scores.shape
    after = np.full((texts, length + longest), IMPOSSIBLE)
    after[:, length] = 0
    for start in reversed(range(length)):
        after[:, start] = combine.reduce(scores[:, start] + after[:, start + 1 : start + 1 + longest], axis=1)
    return after


def _after_each_word(after: Array, longest: int) -> Array:
    return np.lib.stride_tricks.sliding_window_view(after[:, 1:], longest, axis=1)
