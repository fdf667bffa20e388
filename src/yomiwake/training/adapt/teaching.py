"""From a parent model and its corrections to the new model."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from yomiwake.analyzer import Analyzer
from yomiwake.engines.compact.candidates.lexicon import Lexicon
from yomiwake.engines.compact.candidates.profiles import SENSE, WORD
from yomiwake.engines.compact.decoding.network import OnnxNetwork
from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.engine import CompactEngine
from yomiwake.engines.compact.features.text import TEXT_FEATURES, TEXT_VECTORS
from yomiwake.engines.compact.hashing import Hashes, HashIndex
from yomiwake.engines.compact.learned_tables import LearnedTables
from yomiwake.support.arrays import Ints, offsets_of
from yomiwake.training.adapt.field import ALL_FOLDS, FieldScores, Meanings, Token, content_words, score_field
from yomiwake.training.adapt.labels import Corrections, profiles_of
from yomiwake.training.adapt.lessons import LessonEncoder
from yomiwake.training.adapt.passages import Passage
from yomiwake.training.adapt.practice import Composer, field_passages
from yomiwake.training.adapt.student import Student, grown_model
from yomiwake.training.adapt.tables import with_features, with_scores, with_words
from yomiwake.training.adapt.tuning import tune
from yomiwake.training.compact.encoder import joined, with_entry_ids, with_text_ids
from yomiwake.training.compact.examples import Columns, Examples
from yomiwake.training.compact.model import CompactModel

FIELD_DIMENSIONS = "field_dimensions"
"""The setting that says how many of a vector's last dimensions are the scores of earlier adaptations."""


def teach(
    parent: Analyzer,
    tables: LearnedTables,
    lexicon: Lexicon,
    corrections: Corrections,
    *,
    unlabelled: Sequence[str],
    rehearsal: Sequence[str],
    steps: int,
    seed: int,
) -> tuple[CompactModel, LearnedTables]:
    """``tables`` and ``lexicon`` are the parent's, and all the sentences are in the usual spelling."""
    bundle, design = parent.bundle, Design.of(parent.bundle)
    everyday = dict(zip(rehearsal, content_words(rehearsal), strict=True))
    pretrained = tables.vectors.shape[1] - bundle.settings.get(FIELD_DIMENSIONS, 0)
    meanings = Meanings(tables.spellings, tables.vectors[:, :pretrained])
    field = _score_field(corrections, unlabelled, everyday, tables.spellings, meanings)
    practice = Composer(corrections, everyday, lexicon, meanings, seed).compose(unlabelled, parent, field)

    taught = [entry for choice in corrections.taught for entry in choice]
    profiles, listing = profiles_of(taught), with_words(tables, lexicon, taught)
    teacher = CompactEngine(design, listing, OnnxNetwork(bundle, "cpu"))
    design = replace(design, text_vectors=design.text_vectors or list(TEXT_VECTORS))
    vectors = with_scores(tables.vectors, field)
    grown = replace(listing, spellings=field.spellings, vectors=vectors[ALL_FOLDS])
    unseen = np.setdiff1d(listing.counted, tables.counted)
    encoder = LessonEncoder(design, grown, teacher, taught=np.union1d(profiles[:, WORD], unseen), unseen=unseen)
    passages = list(chain(*practice))
    columns = joined(list(encoder.lessons(passages)))

    text_features = _features_of_words(corrections, columns, design)
    is_inflected = np.array([entry.conj_type is not None for entry in taught])
    entry_features = np.concatenate([profiles[:, WORD], profiles[is_inflected, SENSE]])  # All forms share the sense.
    grown = replace(
        grown,
        text_vocabulary=with_features(tables.text_vocabulary, text_features),
        entry_vocabulary=with_features(tables.entry_vocabulary, entry_features),
    )
    student = Student(
        grown_model(bundle, design, grown),
        text_rows=HashIndex(grown.text_vocabulary)(text_features),
        entry_rows=HashIndex(grown.entry_vocabulary)(entry_features),
    )
    columns |= {"right": columns["odds"], "text_vectors": _rows_by_fold(passages, columns, vectors.shape[1])}
    examples = Examples(
        with_text_ids(columns, grown.text_vocabulary),
        with_entry_ids(encoder.entries(), grown.entry_vocabulary),
        design,
        np.concatenate(vectors),
    )
    tune(student, examples, practice, temperature=bundle.settings["temperature"], steps=steps, seed=seed)
    return student.merge(), grown


def _score_field(
    corrections: Corrections,
    unlabelled: Sequence[str],
    everyday: dict[str, list[Token]],
    spellings: Hashes,
    meanings: Meanings,
) -> FieldScores:
    def spelled(sentences: list[list[Token]]) -> list[list[str]]:
        return [[token.spelling for token in tokens] for tokens in sentences]

    passages, taught = field_passages(corrections), set(corrections.taught)
    corrected = content_words(passage.text for passage in passages)
    neutral = {
        token.spelling
        for passage, tokens in zip(passages, corrected, strict=True)
        for token in tokens
        if any(each.choice in taught and each.start <= token.start and token.end <= each.end for each in passage.labels)
    }
    sentences = map(spelled, (corrected, content_words(unlabelled), list(everyday.values())))
    return score_field(*sentences, spellings=spellings, meanings=meanings, neutral=neutral)


def _features_of_words(corrections: Corrections, columns: Columns, design: Design) -> Hashes:
    """The features that name the characters of the corrected words. The columns start with the corrected passages."""
    taught, origins = set(corrections.taught), offsets_of(columns["characters"])
    positions = [
        origin + position
        for origin, passage in zip(origins, corrections.passages, strict=False)
        for label in passage.labels
        if label.choice in taught
        for position in range(label.start, label.end)
    ]
    named = [
        name in ("bigram", "sudachi_spelling") and TEXT_FEATURES[name].is_identity for name in design.text_features
    ]
    return np.unique(columns["text_hashes"][positions][:, named])


def _rows_by_fold(passages: Sequence[Passage], columns: Columns, table_rows: int) -> Ints:
    """Each character's rows in the tables of all folds, laid end to end. Row 0 stands for no word in all of them."""
    tables = np.array([each.scores for each in passages])
    rows = columns["text_vectors"]
    return np.where(rows > 0, rows + table_rows * tables.repeat(columns["characters"])[:, None], 0)
