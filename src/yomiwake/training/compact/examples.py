"""Encoded sentences in flat arrays, and the batches that training draws from them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from yomiwake.engines.compact.decoding.network import HISTORY
from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.features.vectors import Vectors, entry_vectors, text_vectors
from yomiwake.support.arrays import expand_ranges, offsets_of

Columns = dict[str, np.ndarray]

DESIGN, ENTRIES, TRAIN = "design.json", "entries.npz", "train.npz"


def dev_file(name: str) -> str:
    return f"dev-{name}.npz"


def load_columns(path: Path) -> Columns:
    with np.load(path) as arrays:
        return dict(arrays)


class Examples:
    """Item ``i`` is a sentence, stored with its respelled copies after it.

    Of the ``columns``, ``versions`` counts the stored sentences of each item. Each has ``characters`` rows of
    ``text_ids`` and ``text_vectors``, and some ``steps``, whose other columns are the fields of ``Steps``. Their slots
    are rows of ``entries``, which has ``ids`` and ``vectors``. Both columns of vectors hold rows of ``vectors``.
    """

    def __init__(
        self, columns: Columns, entries: Columns, design: Design, vectors: Vectors, *, respell: float = 0.0
    ) -> None:
        self._columns, self._entries, self._respell = columns, entries, respell
        self._vectors, self._vector_names = vectors, design.text_vectors
        self._first = {name: offsets_of(columns[name]) for name in ("versions", "characters", "steps", "choices")}

    def __len__(self) -> int:
        return len(self._columns["versions"])

    def __getitem__(self, item: int) -> tuple["Examples", int]:
        first, copies = int(self._first["versions"][item]), int(self._columns["versions"][item]) - 1
        if copies and self._respell and (draw := torch.rand(()).item()) < self._respell:
            return self, first + 1 + int(draw / self._respell * copies)
        return self, first

    def batch(self, sentences: np.ndarray) -> dict[str, Tensor]:
        """The arguments of ``Learner``."""
        columns = self._columns
        _, characters = self._parts("characters", sentences)
        owners, steps = self._parts("steps", sentences)
        rows, choices = self._parts("choices", steps)
        offsets = offsets_of(columns["characters"][sentences])
        cursors = offsets[owners] + columns["cursors"][steps]
        history = columns["history"][steps].ravel()
        used, slots = np.unique(np.concatenate([history, columns["slots"][choices]]), return_inverse=True)
        numbers = {
            "text_ids": columns["text_ids"][characters],
            "offsets": offsets,
            "entry_ids": self._entries["ids"][used],
            "cursors": cursors,
            "history": slots[: len(history)].reshape(-1, HISTORY),
            "rows": rows,
            "lasts": cursors[rows] + columns["lengths"][choices] - 1,
            "slots": slots[len(history) :],
            "evidence": columns["evidence"][choices],
        }
        arrays: Columns = {name: array.astype(np.int64) for name, array in numbers.items()}
        arrays["text_vectors"] = text_vectors(
            self._vectors, columns["text_vectors"][characters], self._vector_names, offsets
        )
        arrays["entry_vectors"] = entry_vectors(self._vectors, self._entries["vectors"][used])
        arrays |= {name: columns[name][choices] for name in ("right", "misread")}
        arrays["is_marked"] = columns["is_marked"][steps]
        return {name: torch.from_numpy(array) for name, array in arrays.items()}

    def _parts(self, name: str, wholes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return expand_ranges(self._first[name][wholes], self._first[name][wholes + 1])


def collate(items: Sequence[tuple[Examples, int]]) -> dict[str, Tensor]:
    return items[0][0].batch(np.array([sentence for _, sentence in items]))
