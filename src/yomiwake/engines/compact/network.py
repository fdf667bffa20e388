"""The three steps of the compact network, and their ONNX form."""

import sys
from collections.abc import Callable
from itertools import pairwise
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from yomiwake.arrays import Floats, Ints
from yomiwake.engines.compact.batch import neighbourhoods
from yomiwake.runtime.bundle import Bundle
from yomiwake.runtime.session import Device, device_of, open_session

ENCODER, EMBEDDER, DECODER = "encoder.onnx", "embedder.onnx", "decoder.onnx"
STEP_INPUTS = ("cursors", "history", "rows", "lasts", "kinds", "evidence")
_BLOCK_ROWS = 200
"""About so many rows go through a graph at once on a CPU, so that their activations stay in its cache."""

Step = Callable[[Ints, Ints, Ints, Ints, Ints, Ints], Floats]
"""Scores candidates. Its arguments are named in ``STEP_INPUTS``:

each row's cursor (rows,) and last two kinds (rows, 2), then each candidate's row, last character, kind and evidence.
"""


class Network(Protocol):
    device: str

    def embed(self, entries: NDArray[np.int32]) -> Floats:
        """A vector for each kind of candidate, from its feature ids."""
        ...

    def encode(self, text: NDArray[np.int32], offsets: Ints, embedded: Floats) -> Step:
        """Read a batch: the feature ids of its characters, and the vectors of its kinds of candidate."""
        ...


class OnnxNetwork:
    """Each session uses one thread. The engine fills the cores with batches, which keeps results apart."""

    def __init__(self, bundle: Bundle, device: Device) -> None:
        self._dilations = sorted(set(bundle.settings["dilations"]))
        self._encoder, self._embedder, self._decoder = (
            open_session(bundle.file(name), device=device, threads=1, arena=False)
            for name in (ENCODER, EMBEDDER, DECODER)
        )
        self.device: str = device_of(self._decoder)
        self._block = _BLOCK_ROWS if self.device == "cpu" else sys.maxsize

    def embed(self, entries: NDArray[np.int32]) -> Floats:
        blocks = (entries[first : first + self._block] for first in range(0, len(entries), self._block))
        return np.concatenate([self._embedder.run(None, {"entries": block})[0] for block in blocks])

    def encode(self, text: NDArray[np.int32], offsets: Ints, embedded: Floats) -> Step:
        neighbours = neighbourhoods(offsets, self._dilations)
        first_in_block = np.diff(offsets[:-1] // self._block, prepend=-1) > 0
        blocks = [
            self._encoder.run(None, {"text": text[first:last], "neighbours": neighbours[:, first:last] - first})
            for first, last in pairwise([*offsets[:-1][first_in_block].tolist(), len(text)])
        ]
        starts, ends = map(np.concatenate, zip(*blocks, strict=True))
        tables = {"starts": starts, "ends": ends, "embedded": embedded}

        def step(*inputs: Ints) -> Floats:
            scores: Floats = self._decoder.run(None, tables | dict(zip(STEP_INPUTS, inputs, strict=True)))[0]
            return scores

        return step
