"""A mapping between strings that is used straight from the cache, with nothing to load."""

from bisect import bisect_left
from collections.abc import Mapping

import numpy as np
from xxhash import xxh3_64_intdigest

from yomiwake.support.arrays import offsets_of
from yomiwake.support.cache import Arrays


class PackedMap:
    """It keeps the 64-bit hashes of its keys, in order, and not the keys."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._hashes, self._offsets, self._values = (arrays[f"{name}-{part}"].data for part in _PARTS)

    def get(self, key: str) -> str | None:
        wanted = _hash(key)
        place = bisect_left(self._hashes, wanted)
        if place == len(self._hashes) or self._hashes[place] != wanted:
            return None
        return str(self._values[self._offsets[place] : self._offsets[place + 1]], "utf-8")


_PARTS = ("hashes", "offsets", "values")


def pack_map(mapping: Mapping[str, str], name: str) -> Arrays:
    hashes, values = zip(*sorted((_hash(key), value.encode()) for key, value in mapping.items()), strict=True)
    offsets = offsets_of(list(map(len, values))).astype(np.int32)
    arrays: list[np.ndarray] = [np.array(hashes, np.uint64), offsets, np.frombuffer(b"".join(values), np.uint8)]
    return {f"{name}-{part}": array for part, array in zip(_PARTS, arrays, strict=True)}


def _hash(key: str) -> int:
    return xxh3_64_intdigest(key.encode(errors="replace"))
