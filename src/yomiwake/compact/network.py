"""The three steps of the compact network, and their ONNX form."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from yomiwake.arrays import Floats, Ints
from yomiwake.compact.batch import neighbourhoods
from yomiwake.runtime.bundle import Bundle
from yomiwake.runtime.session import Device, device_of, open_session

ENCODER, EMBEDDER, DECODER = "encoder.onnx", "embedder.onnx", "decoder.onnx"
STEP_INPUTS = ("cursors", "history", "rows", "lasts", "kinds", "evidence")

Step = Callable[[Ints, Ints, Ints, Ints, Ints, Ints], Floats]
"""Scores candidates. Its arguments are named in ``STEP_INPUTS``:

each row's cursor (rows,) and last two kinds (rows, 2), then each candidate's row, last character, kind and evidence.
"""


class Network(Protocol):
    device: str

    def encode(self, text: NDArray[np.int32], offsets: Ints, entries: NDArray[np.int32]) -> Step:
        """Read a batch: the feature ids of its characters and of its kinds of candidate."""
        ...


class OnnxNetwork:
    """Each session uses one thread. The engine fills the cores with batches, which keeps results apart."""

    def __init__(self, bundle: Bundle, device: Device) -> None:
        self._dilations = sorted(set(bundle.settings["dilations"]))
        self._encoder, self._embedder, self._decoder = (
            open_session(bundle.file(name), device=device, threads=1) for name in (ENCODER, EMBEDDER, DECODER)
        )
        self.device: str = device_of(self._decoder)

    def encode(self, text: NDArray[np.int32], offsets: Ints, entries: NDArray[np.int32]) -> Step:
        feeds = {"text": text, "neighbours": neighbourhoods(offsets, self._dilations)}
        starts, ends = self._encoder.run(None, feeds)
        (embedded,) = self._embedder.run(None, {"entries": entries})
        tables = {"starts": starts, "ends": ends, "embedded": embedded}

        def step(*inputs: Ints) -> Floats:
            scores: Floats = self._decoder.run(None, tables | dict(zip(STEP_INPUTS, inputs, strict=True)))[0]
            return scores

        return step
