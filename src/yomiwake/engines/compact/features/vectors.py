"""Pretrained word vectors as the network takes them: bytes on the grid of its own activations."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yomiwake.support.arrays import Ints

ACTIVATION_STEP, ZERO_LEVEL = 1 / 24, 128
"""A byte ``b`` stands for ``(b - ZERO_LEVEL) * ACTIVATION_STEP``. A fixed grid keeps a result apart from its batch."""
TOPIC = "topic"
"""The name of the vector that every character of a piece shares: the sum of those of all its content words."""

Vectors = NDArray[np.uint8]


def to_bytes(levels: np.ndarray) -> Vectors:
    """``levels`` count steps from zero."""
    return (np.rint(levels) + ZERO_LEVEL).clip(0, np.iinfo(np.uint8).max).astype(np.uint8)


def entry_vectors(table: Vectors, rows: NDArray[np.integer]) -> Vectors:
    """The vectors at some rows of the table, side by side: (entries, names) gives (entries, names × dimensions)."""
    return table.take(rows, axis=0).reshape(len(rows), rows.shape[1] * table.shape[1])


def text_vectors(table: Vectors, rows: NDArray[np.integer], names: Sequence[str], offsets: Ints) -> Vectors:
    """The same for the characters of pieces that start at ``offsets``."""
    vectors = table.take(rows, axis=0)
    if TOPIC in names:
        topic, starts = names.index(TOPIC), offsets[:-1]
        sums = np.add.reduceat(vectors[:, topic].astype(np.int32) - ZERO_LEVEL, starts)
        words = np.add.reduceat(rows[:, topic] > 0, starts, dtype=np.int32)
        # Over the root of their number, unrelated vectors add up to one of the usual size.
        vectors[:, topic] = to_bytes(sums / np.sqrt(np.maximum(words, 1))[:, None]).repeat(np.diff(offsets), axis=0)
    return vectors.reshape(len(rows), len(names) * table.shape[1])
