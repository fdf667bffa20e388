"""The three parts of the compact network, and their ONNX form."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from yomiwake.runtime.bundle import Bundle
from yomiwake.runtime.session import Device, OrtValue, Session, device_of, open_session
from yomiwake.support.arrays import Floats, Ints

ENCODER, EMBEDDER, DECODER = "encoder.onnx", "embedder.onnx", "decoder.onnx"
HISTORY = 2
"""How many words back the decoder sees."""
_BLOCK_ROWS = 200
"""About so many rows go through a graph at once on a CPU, so that their activations stay in its cache."""
_BLOCK_STEPS = 64
"""The same for the decoder, where a step has some fifteen candidates."""
_NO_LIMIT = 1 << 40


class Rows(NamedTuple):
    """Characters or entries, as the network takes them."""

    ids: NDArray[np.int32]
    """The embedding of each feature, or 0 for none: (rows, features)."""
    vectors: NDArray[np.uint8]
    """Pretrained vectors, side by side: (rows, names × dimensions)."""


class Choices(NamedTuple):
    """One step of several hypotheses. The first two fields are by hypothesis, and the others by candidate."""

    cursors: Ints
    history: Ints
    """The slots of the last words, the latest first: (hypotheses, HISTORY)."""
    rows: Ints
    """The hypothesis that each candidate would extend."""
    lasts: Ints
    """The position of each candidate's last character."""
    slots: Ints
    evidence: Ints
    """Shape (candidates, groups)."""

    def blocks(self, hypotheses: int) -> Iterator["Choices"]:
        """The same, in parts of at most so many hypotheses."""
        cursors, history, rows, lasts, slots, evidence = self
        firsts = range(0, len(cursors), hypotheses)
        for first, span in zip(firsts, pairwise([*rows.searchsorted(firsts).tolist(), len(rows)]), strict=True):
            these, theirs = slice(first, first + hypotheses), slice(*span)
            yield Choices(
                cursors[these], history[these], rows[theirs] - first, lasts[theirs], slots[theirs], evidence[theirs]
            )


Scorer = Callable[[Choices], Floats]
"""Gives each candidate a logit."""


class Network(Protocol):
    device: str

    def embed(self, entries: Rows) -> Floats:
        """A vector for each entry."""
        ...

    def encode(self, text: Rows, offsets: Ints, embedded: Floats) -> Scorer:
        """Read a batch: its characters, where its pieces start, and the vector of each slot."""
        ...


class OnnxNetwork:
    """Each session uses one thread. The engine fills the cores with batches, which keeps results apart."""

    def __init__(self, bundle: Bundle, device: Device) -> None:
        self._dilations = sorted(set(bundle.settings["dilations"]))
        self._encoder, self._embedder, self._decoder = (
            _Graph(open_session(bundle.file(name), device=device, threads=1, arena=False))
            for name in (ENCODER, EMBEDDER, DECODER)
        )
        self._has_evidence_groups = bundle.format_version > 1
        self.device: str = device_of(self._decoder.session)
        self._block, self._steps = (_BLOCK_ROWS, _BLOCK_STEPS) if self.device == "cpu" else (_NO_LIMIT, _NO_LIMIT)

    def embed(self, entries: Rows) -> Floats:
        blocks = (slice(first, first + self._block) for first in range(0, len(entries.ids), self._block))
        return np.concatenate([self._embedder(entries.ids[block], entries.vectors[block])[0] for block in blocks])

    def encode(self, text: Rows, offsets: Ints, embedded: Floats) -> Scorer:
        neighbours = _neighbourhoods(offsets, self._dilations)
        starts_a_block = np.diff(offsets[:-1] // self._block, prepend=-1) > 0
        blocks = [
            self._encoder(text.ids[first:last], neighbours[:, first:last] - first, text.vectors[first:last])
            for first, last in pairwise([*offsets[:-1][starts_a_block].tolist(), len(text.ids)])
        ]
        as_first, as_last = map(np.concatenate, zip(*blocks, strict=True))
        # Every step reads these, so they are put on the device once.
        tables = [OrtValue.ortvalue_from_numpy(table, self.device, 0) for table in (as_first, as_last, embedded)]

        def score(choices: Choices) -> Floats:
            if not self._has_evidence_groups:
                choices = choices._replace(evidence=choices.evidence[:, 0])
            return np.concatenate([self._decoder(*tables, *block)[0] for block in choices.blocks(self._steps)])

        return score


class _Graph:
    """Takes its inputs in order. A graph without pretrained vectors lacks its last input, and ignores them."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._names = [each.name for each in session.get_inputs()]
        self._outputs = [each.name for each in session.get_outputs()]

    def __call__(self, *inputs: np.ndarray | OrtValue) -> list[Floats]:
        outputs: list[Floats] = self.session.run(self._outputs, dict(zip(self._names, inputs, strict=False)))
        return outputs


def _neighbourhoods(offsets: Ints, dilations: Sequence[int]) -> Ints:
    """Each position between its two neighbours at each distance, inside its own piece: (dilations, positions, 3)."""
    lengths = offsets[1:] - offsets[:-1]
    first, last = offsets[:-1].repeat(lengths)[:, None], offsets[1:].repeat(lengths)[:, None] - 1
    steps = np.multiply.outer(dilations, (-1, 0, 1))[:, None, :]
    return np.minimum(np.maximum(np.arange(offsets[-1])[:, None] + steps, first), last)
