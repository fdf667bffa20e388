"""The model's lexicon: JumanDIC, the words that only its corpora have, and how often it saw each."""

from functools import cache
from typing import NamedTuple

import numpy as np

from yomiwake.arrays import Ints
from yomiwake.cache import Arrays, cached_arrays
from yomiwake.engines.compact import entry_features as columns
from yomiwake.engines.compact.hashing import Hashes, HashIndex, hash_numbers
from yomiwake.lexicon.columns import to_columns
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.table import Table, jumandic_table, pack, published_jumandic_table

_NO_COST = -30_000


class Counts:
    """How often training saw each word, sense and surface, by its hash."""

    def __init__(self, hashes: Hashes, counts: np.ndarray) -> None:
        self._index, self._counts = HashIndex(hashes), np.append(0, counts)

    def __call__(self, hashes: Hashes) -> Ints:
        return self._counts[self._index(hashes)]


class Matches(NamedTuple):
    starts: Ints
    ends: Ints
    entries: Ints


class Lexicon:
    """Entries are numbered in one row: the open shapes, then JumanDIC, then the corpus words."""

    def __init__(self, corpus_words: Arrays, counts: Counts) -> None:
        self.counts = counts
        self._jumandic, self._corpus = jumandic_table(), Table(corpus_words)
        self._features = [_open_features(), _jumandic_features(), corpus_words["features"]]
        self._offsets = np.cumsum([0, *map(len, self._features)])
        self._jumandic_start, self._corpus_start = self._offsets[1:3].tolist()

    def __len__(self) -> int:
        return int(self._offsets[-1])

    def __getitem__(self, entry: int) -> Entry:
        if entry < self._corpus_start:
            return self._jumandic[entry - self._jumandic_start]
        return self._corpus[entry - self._corpus_start]

    def lookup(self, surface: str) -> list[Entry]:
        return self._jumandic.lookup(surface) + self._corpus.lookup(surface)

    def match(self, codes: Ints, limits: Ints) -> Matches:
        """Every entry in the text. A corpus word with no count is hidden, which training relies on."""
        starts, ends, entries = self._jumandic.match(codes, limits)
        more_starts, more_ends, more = self._corpus.match(codes, limits)
        seen = self.counts(self._features[2][more, columns.WORD]) > 0
        return Matches(
            np.concatenate([starts, more_starts[seen]]),
            np.concatenate([ends, more_ends[seen]]),
            np.concatenate([entries + self._jumandic_start, more[seen] + self._corpus_start]),
        )

    def describe(self, entries: Ints) -> Hashes:
        """The features of ``entries``, which are in ascending order: shape (entries, COLUMNS)."""
        bounds = entries.searchsorted(self._offsets).tolist()
        parts = zip(self._features, self._offsets, bounds, bounds[1:], strict=False)
        return np.concatenate([table.take(entries[a:b] - offset, axis=0) for table, offset, a, b in parts])

    def mecab_keys(self, entries: Ints) -> tuple[Ints, Ints]:
        """MeCab's context id and cost for each entry. The id is -1 outside JumanDIC."""
        inside = (entries >= self._jumandic_start) & (entries < self._corpus_start)
        rows = (entries - self._jumandic_start) * inside
        return np.where(inside, self._jumandic.contexts[rows].astype(np.int64), -1), self._jumandic.costs[rows]

    def model_features(self, described: Hashes) -> Hashes:
        """Add counts to what ``describe`` gave: shape (entries, ENTRY_FEATURES)."""
        counts = self.counts(described[:, [columns.WORD, columns.SENSE, columns.SURFACE]])
        word, sense, surface = np.minimum(np.frexp(counts)[1], 10).astype(np.int64).T
        share = counts[:, 0] * 6 // np.maximum(counts[:, 2], 1)
        buckets = np.stack([word * 16 + np.minimum(share, 6), sense * 2 + (word > 0), surface * 16 + word], axis=1)
        features = np.concatenate([described[:, : columns.SURFACE], hash_numbers(buckets, np.arange(20, 23))], axis=1)
        # In training, the identity of a word seen nowhere else would give the answer away.
        features[:, columns.WORD] *= counts[:, 0] > 0
        return features


def compile_words(words: list[Entry]) -> Arrays:
    """The arrays for a ``Lexicon``'s corpus words."""
    arrays = pack(to_columns(words), np.zeros(len(words), np.uint16), np.full(len(words), _NO_COST, np.int16))
    return {**arrays, **_describe(Table(arrays))}


def _describe(table: Table) -> Arrays:
    return {"features": columns.describe_entries(table.columns(), table.costs)}


@cache
def _jumandic_features() -> Hashes:
    return cached_arrays("jumandic-features", lambda: _describe(published_jumandic_table()))["features"]


_open_features = cache(columns.describe_open_shapes)
