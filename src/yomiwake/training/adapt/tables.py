"""The parent's learned tables, with the corrected words and the scores of the field."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from yomiwake.engines.compact.candidates.lexicon import Lexicon
from yomiwake.engines.compact.candidates.profiles import WORD
from yomiwake.engines.compact.candidates.sources import pack_words, unpack_words
from yomiwake.engines.compact.features.vectors import ZERO_LEVEL, Vectors
from yomiwake.engines.compact.hashing import Hashes
from yomiwake.engines.compact.learned_tables import LearnedTables
from yomiwake.lexicon.entry import Entry
from yomiwake.training.adapt.field import FieldScores
from yomiwake.training.adapt.labels import all_forms, profiles_of


def with_words(tables: LearnedTables, lexicon: Lexicon, taught: Sequence[Entry]) -> LearnedTables:
    """List the words that ``lexicon`` lacks, in all their forms, and count each unseen word once.

    The counts are the same in training as in use, so they tell the model nothing about a sentence.
    """
    unlisted = (entry for entry in taught if entry not in lexicon.lookup(entry.surface))
    new = list(dict.fromkeys(form for entry in unlisted for form in all_forms(entry)))
    unseen = np.setdiff1d(profiles_of([*taught, *new])[:, WORD], tables.counted)
    return replace(
        tables,
        packed_words=pack_words(list(dict.fromkeys(unpack_words(tables.packed_words) + new))),
        counted=np.concatenate([tables.counted, unseen]),
        counts=np.concatenate([tables.counts, np.ones(len(unseen), tables.counts.dtype)]),
    )


def with_features(vocabulary: Hashes, features: Hashes) -> Hashes:
    return np.concatenate([vocabulary, np.setdiff1d(features[features != 0], vocabulary)])


def with_scores(vectors: Vectors, field: FieldScores) -> Vectors:
    """A table of vectors for each table of scores: shape (tables, rows, dimensions)."""
    tables, rows, _ = field.scores.shape
    longer = np.pad(vectors, ((0, rows - len(vectors)), (0, 0)), constant_values=ZERO_LEVEL)
    return np.concatenate([np.broadcast_to(longer, (tables, *longer.shape)), field.scores], axis=2)
