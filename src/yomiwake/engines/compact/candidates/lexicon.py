"""The model's lexicon: dictionaries, the words that only its corpora have, their counts and their collocations."""

from bisect import bisect_right
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import numpy as np

from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.candidates.profiles import OPEN_SHAPES, WORD, profile_open_shapes
from yomiwake.engines.compact.candidates.respelled import Respelled, respelled_entries
from yomiwake.engines.compact.candidates.rules import Rule
from yomiwake.engines.compact.candidates.sources import Source, jumandic_source, okurigana_source, sudachi_source
from yomiwake.engines.compact.hashing import Hashes, HashIndex, HashSet
from yomiwake.engines.compact.phrasebook.table import NO_PHRASEBOOK, Phrasebook
from yomiwake.lexicon.entry import Entry
from yomiwake.support.arrays import Ints, Tally, code_points, offsets_of

_NO_CONTEXT = -1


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
    """Entries are numbered in one row: the open shapes, then each source in turn. JumanDIC is the first of those."""

    def __init__(
        self,
        rules: Collection[str],
        corpus_words: Source,
        counts: Counts,
        collocations: HashSet,
        phrasebook: Phrasebook = NO_PHRASEBOOK,
    ) -> None:
        self.rules, self._corpus_words = frozenset(rules), corpus_words
        self.counts, self.collocations, self.phrasebook = counts, collocations, phrasebook
        self._sources = dictionaries(rules) + ([corpus_words] if Rule.CORPUS_WORDS in rules else [])
        self._profiles = [_open_profiles(), *(source.profiles for source in self._sources)]
        self._offsets = offsets_of(list(map(len, self._profiles)))
        self._firsts = self._offsets[1:-1].tolist()
        """The number of each source's first entry."""

    def __len__(self) -> int:
        return int(self._offsets[-1])

    def __getitem__(self, entry: int) -> Entry:
        source = bisect_right(self._firsts, entry) - 1
        return self._sources[source].table[entry - self._firsts[source]]

    def lookup(self, surface: str) -> list[Entry]:
        return [entry for source in self._sources for entry in source.table.lookup(surface)]

    def match(self, batch: Batch) -> list[Matches]:
        """Each source's entries in the text. A corpus word with no count is hidden, which training relies on."""
        found = []
        for source, first in zip(self._sources, self._firsts, strict=True):
            starts, ends, rows = source.table.match(batch.codes, batch.limits)
            if batch.written != batch.text:
                as_written = _match_as_written(source, batch)
                starts, ends, rows = map(np.concatenate, zip((starts, ends, rows), as_written, strict=True))
            if source is self._corpus_words:
                seen = self.counts(source.profiles[rows, WORD]) > 0
                starts, ends, rows = starts[seen], ends[seen], rows[seen]
            found.append(Matches(starts, ends, rows + first))
        return found

    def match_respelled(self, batch: Batch) -> list[Respelled]:
        listed = [pair for pair in zip(self._sources, self._firsts, strict=True) if pair[0] is not self._corpus_words]
        return respelled_entries(batch, listed) if Rule.OTHER_SPELLINGS in self.rules else []

    def profiles(self, entries: Ints) -> Hashes:
        """``entries`` must be in ascending order."""
        bounds = entries.searchsorted(self._offsets).tolist()
        parts = zip(self._profiles, self._offsets, bounds, bounds[1:], strict=False)
        return np.concatenate(
            [table.take(entries[first:last] - offset, axis=0) for table, offset, first, last in parts]
        )

    def mecab_keys(self, entries: Ints) -> tuple[Ints, Ints]:
        """MeCab's context id and cost for each entry. Outside JumanDIC, the id is one that MeCab never gives."""
        jumandic, rows = self._sources[0].table, entries - OPEN_SHAPES
        inside = (rows >= 0) & (rows < len(jumandic))
        rows = rows * inside
        return np.where(inside, jumandic.contexts[rows].astype(np.int64), _NO_CONTEXT), jumandic.costs[rows]


def _match_as_written(source: Source, batch: Batch) -> tuple[Ints, Ints, Ints]:
    """The entries that are listed with an old kanji or an iteration mark, such as the names 龍馬 and いすゞ."""
    codes = code_points(batch.written)
    starts, ends, rows = source.table.match(codes, batch.limits)
    differs = Tally(codes != batch.codes).any(starts, ends)
    return starts[differs], ends[differs], rows[differs]


def dictionaries(rules: Collection[str]) -> list[Source]:
    """The sources that do not depend on the training data."""
    jumandic = jumandic_source(as_published=Rule.PUBLISHED_JUMANDIC in rules)
    further = {Rule.SUDACHI_WORDS: sudachi_source, Rule.OTHER_OKURIGANA: okurigana_source}
    return [jumandic, *(source() for rule, source in further.items() if rule in rules)]


_open_profiles = cache(profile_open_shapes)
