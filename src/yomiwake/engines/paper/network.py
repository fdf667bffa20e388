"""Runs the exported T5.

The encoder returns each decoder layer's cross-attention keys and values. The decoder reads a run of new tokens for each
of any rows, and writes their keys and values into slots of a cache, in place. A hypothesis is thus a list of slots:
beams share their common past, and reordering or dropping them copies nothing. All of it stays on the device.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yomiwake.engines.paper.constraint import Allowed
from yomiwake.engines.paper.vocabulary import FIRST_TEXT, PAD
from yomiwake.runtime.bundle import Bundle
from yomiwake.runtime.session import Device, OrtValue, device_of, may_use_cuda, open_session
from yomiwake.support.arrays import Floats, Ints

HIDDEN = np.float32(-1e9)
"""The attention bias that hides a key."""


def graph_file(part: str, precision: str) -> str:
    return f"{part}.{precision}.onnx"


class Feed(NamedTuple):
    """New tokens for some rows, which all have a past of the same length."""

    sources: Ints
    """(rows,): the source that each row analyses."""
    past: Ints
    """(rows, length): the slots of each row's earlier tokens."""
    counts: Ints
    """(rows,): how many new tokens each row has. The fields below list those tokens, row after row."""
    tokens: Sequence[int]
    slots: Ints
    allowed: Sequence[Allowed]
    """What may follow each token."""


class Network:
    def __init__(self, bundle: Bundle, *, device: Device, threads: int | None) -> None:
        def load(part: str, device: Device, place: str) -> Any:
            path = bundle.file(graph_file(part, bundle.settings["precision"][place]))
            return open_session(path, device=device, threads=threads)

        encoder = load("encoder", device, "cuda") if may_use_cuda(device) else None
        self.encoder = encoder if encoder and device_of(encoder) == "cuda" else load("encoder", "cpu", "cpu")
        self.device = device_of(self.encoder)
        self.decoder = load("decoder", self.device, self.device)
        memory = self.encoder.get_outputs()
        self.layers = len(memory) // 2
        self.dtype = np.dtype(np.float16 if "16" in memory[0].type else np.float32)
        _, self.heads, _, self.head_size = next(x.shape for x in self.decoder.get_inputs() if x.name == "keys.0")
        self.slot_bytes = 2 * self.layers * self.heads * self.head_size * self.dtype.itemsize
        self.text_tokens = bundle.settings["vocabulary_size"] - FIRST_TEXT


class Batch:
    """The encoded sources of one batch, and the cache of their hypotheses. It belongs to one thread."""

    def __init__(self, network: Network, sources: Sequence[Sequence[int]], capacity: int) -> None:
        self._network = network
        tokens = _padded(sources)
        self._padding = np.where(tokens == PAD, HIDDEN, np.float32(0))[:, None, None, :]
        encoding = network.encoder.io_binding()
        inputs = {"tokens": tokens, "padding": self._padding, "distances": _distances(0, tokens.shape[1])}
        for name, array in inputs.items():
            encoding.bind_cpu_input(name, array)
        names = [output.name for output in network.encoder.get_outputs()]
        for name in names:
            encoding.bind_output(name, network.device)
        network.encoder.run_with_iobinding(encoding)
        self._encoding = encoding  # It owns the memory that is bound below.
        self._binding = network.decoder.io_binding()
        for name, value in zip(names, encoding.get_outputs(), strict=True):
            self._binding.bind_ortvalue_input(name, value)
        self._cache: list[Any] = []
        self.reserve(capacity)

    def reserve(self, capacity: int) -> None:
        """Make the cache hold ``capacity`` slots. Growing it passes through the host, so start with enough."""
        network, old = self._network, self._cache
        shape = [capacity * 2 * network.heads, network.head_size]
        if old:
            grown = (np.pad(lines.numpy(), ((0, shape[0] - lines.shape()[0]), (0, 0))) for lines in old)
            self._cache = [OrtValue.ortvalue_from_numpy(array, network.device) for array in grown]
        else:
            new = OrtValue.ortvalue_from_shape_and_type
            self._cache = [new(shape, network.dtype.type, network.device) for _ in range(network.layers)]
        self.capacity = capacity
        for layer, lines in enumerate(self._cache):
            self._binding.bind_ortvalue_input(f"cache.{layer}", lines)
            self._binding.bind_ortvalue_output(f"updated.{layer}", lines)

    def best(self, feed: Feed, count: int) -> tuple[Ints, Floats, Floats]:
        """After each token fed: the ``count`` best of those allowed, their log-probabilities, and the allowed mass.

        Where fewer are allowed, the rest score -inf.
        """
        tokens, scores, allowed_mass = self._run(feed, [PAD] * len(feed.tokens), count)
        order = 1 + np.argsort(-scores[:, 1:], kind="stable")[:, :count]
        rows = np.arange(len(order))[:, None]
        return tokens[rows, order], scores[rows, order], allowed_mass

    def score(self, feed: Feed, targets: Sequence[int]) -> Floats:
        """The log-probability of one token after each one fed, among those that are allowed there."""
        _, scores, allowed_mass = self._run(feed, targets, 1)
        return np.minimum(scores[:, 0] - allowed_mass, 0)

    def _run(self, feed: Feed, targets: Sequence[int], count: int) -> tuple[Ints, Floats, Floats]:
        """Columns of tokens (the target, the listed tokens, the best text tokens), and their log-probabilities.

        These are taken over the whole vocabulary, as in training, unless the allowed tokens ``share_all``.
        The logarithm of the allowed tokens' sum comes last.
        """
        controls = range(FIRST_TEXT)
        listed = _padded(
            [(*controls, target, *each.tokens) for target, each in zip(targets, feed.allowed, strict=True)]
        )
        any_text, share_all = np.array([(each.any_text, each.share_all) for each in feed.allowed]).T
        # Only these need the whole output layer. The graph takes no empty list.
        opened = np.flatnonzero(~share_all) if not share_all.all() else np.zeros(1, np.int64)
        steps = np.arange(feed.counts.max())
        real = steps < feed.counts[:, None]
        layout = np.where(real, (feed.counts.cumsum() - feed.counts)[:, None] + steps, 0)
        listed_logits, *of_text = self._decode(
            tokens=np.array(feed.tokens),
            slots=feed.slots,
            layout=layout,
            places=np.flatnonzero(real),
            history=np.concatenate([feed.past, feed.slots[layout]], axis=1),
            distances=_distances(feed.past.shape[1], len(steps)),
            sources=feed.sources,
            padding=self._padding[feed.sources],
            listed=listed,
            open=opened,
            count=np.array([min(count, self._network.text_tokens)]),
        )
        text_logits, text_tokens, text_mass = (_scattered(each, opened, len(listed)) for each in of_text)
        # Broken weights must not leave a row without a choice, so every allowed token gets a finite score.
        control_logits, listed_logits = np.hsplit(_finite(listed_logits[..., 0]), [FIRST_TEXT])
        text_logits, text_mass, listed = _finite(text_logits), _finite(text_mass), listed[:, FIRST_TEXT:]
        whole_mass = np.logaddexp(np.logaddexp.reduce(control_logits, axis=1), text_mass)
        listed_logits[listed == PAD] = text_logits[~any_text] = text_mass[~any_text] = -np.inf
        allowed_mass = np.logaddexp(np.logaddexp.reduce(listed_logits[:, 1:], axis=1), text_mass)
        whole_mass[share_all] = allowed_mass[share_all]
        scores = np.minimum(np.hstack([listed_logits, text_logits]) - whole_mass[:, None], 0)
        return np.hstack([listed, text_tokens + FIRST_TEXT]), scores, allowed_mass - whole_mass

    def _decode(self, **inputs: Any) -> list[Any]:
        binding = self._binding
        for name, array in inputs.items():
            binding.bind_cpu_input(name, array)
        for name in ("listed_logits", "text_logits", "text_tokens", "text_mass"):
            binding.bind_output(name, "cpu")
        self._network.decoder.run_with_iobinding(binding)
        return [value.numpy() for value in binding.get_outputs()[len(self._cache) :]]


def _padded(rows: Sequence[Sequence[int]]) -> Ints:
    width = max(map(len, rows))
    return np.array([(*row, *(PAD,) * (width - len(row))) for row in rows])


def _scattered(values: NDArray[Any], rows: Ints, count: int) -> NDArray[Any]:
    """``count`` rows of zeros, but for ``values`` in ``rows``."""
    array = np.zeros((count, *values.shape[1:]), values.dtype)
    array[rows] = values
    return array


def _distances(past: int, new: int) -> Ints:
    return np.arange(past + new) - np.arange(past, past + new)[:, None]


def _finite(logits: Floats) -> Floats:
    return np.fmin(np.fmax(logits, HIDDEN), -HIDDEN)
