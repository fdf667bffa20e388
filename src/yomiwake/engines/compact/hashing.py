"""Features are 32-bit hashes, so that a dictionary is described once for every model.

Stored models depend on these values: never change one.
"""

from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from yomiwake.support.arrays import Bools, Ints

Hashes = NDArray[np.uint32]


def hash_text(text: str) -> int:
    return crc32(text.encode("utf-8", "surrogatepass"))


def hash_texts(texts: list[str]) -> Hashes:
    return np.array(list(map(crc32, map(str.encode, texts))), np.uint32)


def hash_pairs(first: NDArray[np.integer], second: NDArray[np.integer]) -> Hashes:
    return _mix(first.astype(np.uint64) << np.uint64(32) | second.astype(np.uint64))


def hash_numbers(numbers: Ints, family: int | Ints) -> Hashes:
    """Hash non-negative numbers below 2**48, apart from the same numbers in any other family."""
    return _mix((numbers + ((family + 1) << 48)).view(np.uint64))


def _mix(numbers: NDArray[np.uint64]) -> Hashes:
    mixed = numbers * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> np.uint64(32)
    mixed *= np.uint64(0xD6E8FEB86659FD93)
    return (mixed >> np.uint64(32)).astype(np.uint32)


def sound_sums(codes: Ints) -> Hashes:
    """Running sums whose differences tell readings apart: ``sums[b] - sums[a]`` stands for ``codes[a:b]``."""
    sums = np.zeros(len(codes) + 1, np.uint32)
    np.add.accumulate(hash_numbers(codes, 0), out=sums[1:], dtype=np.uint32)
    return sums


class HashSet:
    """Says which hashes are among some. Most that are not fail a first, quick look at their low bits."""

    _MASK = np.uint32((1 << 22) - 1)

    def __init__(self, ascending: Hashes) -> None:
        self._hashes = ascending
        self._low_bits = np.zeros(int(self._MASK) + 1, np.bool_)
        self._low_bits[ascending & self._MASK] = True

    def __call__(self, hashes: Hashes) -> Bools:
        found = self._low_bits.take(hashes & self._MASK)
        likely = hashes[found]
        found[found] = self._hashes.take(self._hashes.searchsorted(likely), mode="clip") == likely
        return found


class HashIndex:
    """Numbers a set of hashes from 1, in the order given. Any other hash is 0."""

    _MASK = np.uint32((1 << 20) - 1)

    def __init__(self, hashes: Hashes) -> None:
        self._hashes = np.append(np.uint32(0), hashes)
        self._slots = np.zeros(int(self._MASK) + 1, np.int32)
        self._slots[hashes & self._MASK] = np.arange(1, len(self._hashes))
        # Hashes that share a slot are marked -1 there, and searched for instead.
        shared = hashes[self._slots[hashes & self._MASK] != np.arange(1, len(self._hashes))] & self._MASK
        self._slots[shared] = -1
        crowded = np.append(0, np.flatnonzero(self._slots[hashes & self._MASK] < 0) + 1)
        self._crowded = crowded[self._hashes[crowded].argsort()]
        self._crowded_hashes = self._hashes[self._crowded]

    def __call__(self, hashes: Hashes) -> NDArray[np.int32]:
        numbers = self._slots.take(hashes & self._MASK)
        crowded = numbers < 0
        numbers[crowded] = self._crowded.take(self._crowded_hashes.searchsorted(hashes[crowded]), mode="clip")
        numbers *= self._hashes.take(numbers) == hashes
        return numbers
