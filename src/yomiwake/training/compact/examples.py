"""Encoded sentences in flat arrays, and the batches that training draws from them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from yomiwake.arrays import expand_ranges, offsets_of

SHAPES, ENTRIES, TRAIN = "shapes.json", "entries.npy", "train.npz"


def dev_file(name: str) -> str:
    return f"dev-{name}.npz"


class Examples:
    """Item ``i`` is a sentence, stored with its respelled copies after it.

    ``versions`` counts the stored sentences of each item. Each has ``characters`` rows of ``text`` and some
    ``steps``. Each step has a cursor, a history and some ``candidates``, each with a length, a kind (a row of
    ``entries``), evidence, and whether it is ``right``.
    """

    def __init__(self, path: Path, *, respell: float = 0.0) -> None:
        with np.load(path) as arrays:
            self._columns = dict(arrays)
        self._entries, self._respell = np.load(path.with_name(ENTRIES)), respell
        counted = ("versions", "characters", "steps", "candidates")
        self._first = {name: offsets_of(self._columns[name]) for name in counted}

    def __len__(self) -> int:
        return len(self._columns["versions"])

    def __getitem__(self, item: int) -> tuple["Examples", int]:
        first, copies = int(self._first["versions"][item]), int(self._columns["versions"][item]) - 1
        if copies and self._respell and (draw := torch.rand(()).item()) < self._respell:
            return self, first + 1 + int(draw / self._respell * copies)
        return self, first

    def batch(self, sentences: np.ndarray) -> dict[str, Tensor]:
        columns = self._columns
        _, characters = self._parts("characters", sentences)
        owners, steps = self._parts("steps", sentences)
        rows, candidates = self._parts("candidates", steps)
        offsets = offsets_of(columns["characters"][sentences])
        cursors = offsets[owners] + columns["cursors"][steps]
        history = columns["history"][steps].ravel()
        used, kinds = np.unique(np.concatenate([history, columns["kinds"][candidates]]), return_inverse=True)
        arrays = {
            "text": columns["text"][characters],
            "offsets": offsets,
            "entries": self._entries[used],
            "cursors": cursors,
            "history": kinds[: len(history)].reshape(-1, 2),
            "rows": rows,
            "lasts": cursors[rows] + columns["lengths"][candidates] - 1,
            "kinds": kinds[len(history) :],
            "evidence": columns["evidence"][candidates],
            "right": columns["right"][candidates],
        }
        return {name: torch.from_numpy(array.astype(np.int64)) for name, array in arrays.items()}

    def _parts(self, name: str, wholes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return expand_ranges(self._first[name][wholes], self._first[name][wholes + 1])


def collate(items: Sequence[tuple[Examples, int]]) -> dict[str, Tensor]:
    return items[0][0].batch(np.array([sentence for _, sentence in items]))
