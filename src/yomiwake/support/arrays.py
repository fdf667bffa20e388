"""Small tools for text and ragged data held in flat arrays."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Bools = NDArray[np.bool_]


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.int64)


def from_code_points(codes: Ints) -> str:
    return codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


def offsets_of(lengths: NDArray[np.integer] | Bools | list[int]) -> Ints:
    """Where each of a row of runs starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, out=offsets[1:], dtype=np.int64)
    return offsets


def expand_ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every index in the ranges ``starts[i]:stops[i]``, as the pair (``i``, index)."""
    lengths = stops - starts
    owners = np.arange(len(starts)).repeat(lengths)
    return owners, np.arange(len(owners)) + (stops - lengths.cumsum())[owners]


def joint(first: NDArray[np.integer] | Bools, *others: tuple[NDArray[np.integer] | Bools, int]) -> Ints:
    """One number for each combination of values. Each of the ``others`` comes with the count of values it can take."""
    combined = first.astype(np.int64, copy=False)
    for values, count in others:
        combined = combined * count + values
    return combined


class Tally:
    """Counts the flagged items within spans."""

    def __init__(self, flags: Bools) -> None:
        self.flags, self._before = flags, offsets_of(flags)

    def count(self, starts: Ints, ends: Ints) -> Ints:
        return self._before[ends] - self._before[starts]

    def any(self, starts: Ints, ends: Ints) -> Bools:
        return self._before[ends] != self._before[starts]
