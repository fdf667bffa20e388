"""The network's vector for each entry. It depends on no text, so it is kept from one batch to the next."""

import threading
from collections.abc import Callable

import numpy as np

from yomiwake.engines.compact.hashing import Hashes
from yomiwake.support.arrays import Floats, Ints

_CAPACITY = 40_000
"""About the entries that 5,000 sentences bring up. When no more fit, all are dropped."""


class Embeddings:
    def __init__(self, embed: Callable[[Hashes], Floats], lexicon_size: int, width: int) -> None:
        """``embed`` takes the profiles of entries."""
        self._embed, self._lock = embed, threading.Lock()
        self._rows = np.zeros(lexicon_size, np.uint16)
        """For each entry, its row of the table, or 0 if it is not kept."""
        self._table = np.empty((_CAPACITY + 1, width), np.float32)
        self._count = 0

    def __call__(self, entries: Ints, profiles: Hashes) -> Floats:
        """``entries`` are distinct."""
        with self._lock:
            rows = self._rows[entries]
            vectors = self._table.take(rows, axis=0)
        if len(new := (rows == 0).nonzero()[0]):
            vectors[new] = self._embed(profiles[new])
            self._keep(entries[new[:_CAPACITY]], vectors[new[:_CAPACITY]])
        return vectors

    def _keep(self, entries: Ints, vectors: Floats) -> None:
        with self._lock:
            if self._count + len(entries) > _CAPACITY:
                self._rows[:], self._count = 0, 0
            rows = self._count + 1 + np.arange(len(entries))
            self._table[rows], self._rows[entries] = vectors, rows
            self._count += len(entries)
