"""What the network is told about each entry: columns of its profile, and how often training saw it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from yomiwake.engines.compact.candidates import profiles as columns
from yomiwake.engines.compact.candidates.lexicon import Counts
from yomiwake.engines.compact.hashing import Hashes, hash_numbers
from yomiwake.support.arrays import Ints, joint

_MOST_BITS = 10
_LEVELS = 16
"""More than the values of a magnitude or of a share."""
_SHARES = 6
_WORD_COUNT_FAMILY, _SENSE_COUNT_FAMILY, _SURFACE_COUNT_FAMILY, _SPLIT_COUNT_FAMILY = 20, 21, 22, 23
_MOST_BITS_COMPARED = 4


class Seen(NamedTuple):
    """For each entry, a figure for itself, for its sense and for its surface."""

    word: Ints
    sense: Ints
    surface: Ints


class Entries:
    """Some entries, with what several features need."""

    def __init__(self, profiles: Hashes, counts: Counts) -> None:
        self.profiles, self.counts = profiles, counts
        self._counts = counts(profiles[:, [columns.WORD, columns.SENSE, columns.SURFACE]].T)
        self.times = Seen(*self._counts)

    @cached_property
    def magnitude(self) -> Seen:
        """The number of bits in each count."""
        return Seen(*_bits(self._counts, _MOST_BITS))


def as_split(surfaces: Hashes) -> Hashes:
    """The hashes under which training counts the times that it saw these surfaces as several words."""
    return hash_numbers(surfaces.astype(np.int64), _SPLIT_COUNT_FAMILY)


def _bits(counts: Ints, most: int) -> Ints:
    bits: Ints = np.minimum(np.frexp(counts)[1], most).astype(np.int64)
    return bits


def _word(entries: Entries) -> Hashes:
    """In training, the identity of a word seen nowhere else would give the answer away."""
    return entries.profiles[:, columns.WORD] * (entries.times.word > 0)


def _word_count(entries: Entries) -> Hashes:
    share_of_surface = np.minimum(entries.times.word * _SHARES // np.maximum(entries.times.surface, 1), _SHARES)
    return hash_numbers(joint(entries.magnitude.word, (share_of_surface, _LEVELS)), _WORD_COUNT_FAMILY)


def _sense_count(entries: Entries) -> Hashes:
    return hash_numbers(joint(entries.magnitude.sense, (entries.times.word > 0, 2)), _SENSE_COUNT_FAMILY)


def _surface_count(entries: Entries) -> Hashes:
    return hash_numbers(joint(entries.magnitude.surface, (entries.magnitude.word, _LEVELS)), _SURFACE_COUNT_FAMILY)


def _split_count(entries: Entries) -> Hashes:
    split = _bits(entries.counts(as_split(entries.profiles[:, columns.SURFACE])), _MOST_BITS_COMPARED)
    return hash_numbers(joint(split, (_bits(entries.times.surface, _MOST_BITS_COMPARED), _LEVELS)), _SPLIT_COUNT_FAMILY)


class EntryFeature(NamedTuple):
    column: int | None
    """The column of the profile that it is, or is made from. ``None`` for a count."""
    compute: Callable[[Entries], Hashes] | None = None
    is_identity: bool = False
    """Whether it names one word, and so lets a model learn by heart."""


ENTRY_FEATURES = {
    "word": EntryFeature(columns.WORD, _word, is_identity=True),
    "sense": EntryFeature(columns.SENSE, is_identity=True),
    "tags": EntryFeature(columns.TAGS),
    "pos": EntryFeature(columns.POS),
    "form": EntryFeature(columns.FORM),
    "marks": EntryFeature(columns.MARKS),
    "category": EntryFeature(columns.CATEGORY),
    "domain": EntryFeature(columns.DOMAIN),
    "head": EntryFeature(columns.HEAD),
    "tail": EntryFeature(columns.TAIL),
    "sound": EntryFeature(columns.SOUND),
    "shape": EntryFeature(columns.SHAPE),
    "cost": EntryFeature(columns.COST),
    "onset": EntryFeature(columns.ONSET),
    "word_count": EntryFeature(None, _word_count),
    "sense_count": EntryFeature(None, _sense_count),
    "surface_count": EntryFeature(None, _surface_count),
    "split_count": EntryFeature(None, _split_count),
}

ENTRY_VECTORS = {"spelling": columns.SPELLING}
"""Each is the column with the hash of a spelling, whose pretrained vector the network is shown."""


def entry_features(names: Sequence[str], profiles: Hashes, counts: Counts | None) -> Hashes:
    """Shape (entries, names). Tags are no words, and take ``None`` for ``counts``."""
    features = [ENTRY_FEATURES[name] for name in names]
    hashes = profiles[:, [feature.column or 0 for feature in features]]
    if counts is None:
        hashes[:, [feature.column is None for feature in features]] = 0
        return hashes
    entries = Entries(profiles, counts)
    for index, feature in enumerate(features):
        if feature.compute:
            hashes[:, index] = feature.compute(entries)
    return hashes


def entry_spellings(names: Sequence[str], profiles: Hashes) -> Hashes:
    """The spellings of the named vectors: shape (entries, names)."""
    return profiles[:, [ENTRY_VECTORS[name] for name in names]]
