"""The parent's learned tables, with the corrected words and the scores of the field."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from yomiwake.engines.compact.candidates.lexicon import Lexicon
from yomiwake.engines.compact.candidates.profiles import WORD
from yomiwake.engines.compact.candidates.sources import pack_words, unpack_words
from yomiwake.engines.compact.features.vectors import ZERO_LEVEL, Vectors, to_bytes
from yomiwake.engines.compact.hashing import Hashes
from yomiwake.engines.compact.learned_tables import LearnedTables
from yomiwake.lexicon.entry import Entry
from yomiwake.training.adapt.earlier import EarlierField
from yomiwake.training.adapt.field import ALL_FOLDS, FIRST_RIVAL, FieldScores
from yomiwake.training.adapt.labels import all_forms, profiles_of

_CLEAR, _FAINT = 0.4, 0.15
"""How a field's new sentences score, and how another field's do, as shares of what its corrected sentences score."""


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


def with_scores(vectors: Vectors, field: FieldScores, rivals: Sequence[EarlierField]) -> Vectors:
    """A table of vectors for each table of scores, and then for each rival: shape (tables, rows, dimensions).

    A rival's sentences are not kept. So in its table, the words of this field score for the rival, and only faintly for
    this field. That is how a sentence of the rival looks.
    """
    levels = field.scores[ALL_FOLDS].astype(np.float32) - ZERO_LEVEL
    scores = np.stack([*field.scores, *[to_bytes(_FAINT * levels)] * len(rivals)])
    longer = np.pad(vectors, ((0, len(levels) - len(vectors)), (0, 0)), constant_values=ZERO_LEVEL)
    tables = np.concatenate([np.broadcast_to(longer, (len(scores), *longer.shape)), scores], axis=2)
    for table, rival in zip(tables[FIRST_RIVAL:], rivals, strict=True):
        table[:, rival.columns] = to_bytes(_CLEAR * levels)
    return tables


def without_fields(tables: LearnedTables, fields: Sequence[EarlierField]) -> LearnedTables:
    """With these tables, a model sees no sign of the fields, and gives their words the everyday readings."""
    vectors = tables.vectors.copy()
    for field in fields:
        vectors[:, field.columns] = ZERO_LEVEL
    return replace(tables, vectors=vectors)
