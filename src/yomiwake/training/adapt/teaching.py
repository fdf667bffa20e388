"""From a parent model and its corrections to the new model."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from yomiwake.analyzer import Analyzer
from yomiwake.engines.compact.candidates.profiles import SENSE, WORD
from yomiwake.engines.compact.decoding.network import OnnxNetwork
from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.engine import CompactEngine
from yomiwake.engines.compact.features.text import TEXT_FEATURES, TEXT_VECTORS
from yomiwake.engines.compact.hashing import Hashes, HashIndex
from yomiwake.engines.compact.learned_tables import LearnedTables
from yomiwake.support.arrays import Ints, offsets_of
from yomiwake.training.adapt.earlier import EarlierField
from yomiwake.training.adapt.field import (
    ALL_FOLDS,
    DIMENSIONS,
    FIRST_RIVAL,
    FOLDS,
    FieldScores,
    Meanings,
    Token,
    content_words,
    score_field,
)
from yomiwake.training.adapt.labels import Corrections, profiles_of
from yomiwake.training.adapt.lessons import LessonEncoder
from yomiwake.training.adapt.passages import Passage
from yomiwake.training.adapt.practice import Composer, Practice
from yomiwake.training.adapt.student import Student, grown_model
from yomiwake.training.adapt.tables import with_features, with_scores, with_words, without_fields
from yomiwake.training.adapt.tuning import tune
from yomiwake.training.compact.encoder import joined, with_entry_ids, with_text_ids
from yomiwake.training.compact.examples import Columns, Examples
from yomiwake.training.compact.model import CompactModel

_SAME_FIELD = 0.5
"""An earlier field is this one if the sentences score for it at least this share of what they score for their own."""
_MOST_EVERYDAY_USES = 2
"""A feature of a counter-example is trained only if the everyday sentences of the practice have it so seldom."""


def teach(
    parent: Analyzer,
    tables: LearnedTables,
    corrections: Corrections,
    *,
    earlier: Sequence[EarlierField],
    unlabelled: Sequence[str],
    rehearsal: Sequence[str],
    steps: int,
    seed: int,
) -> tuple[CompactModel, LearnedTables]:
    """``tables`` and ``earlier`` are the parent's, and all the sentences are in the usual spelling."""
    bundle, design = parent.bundle, Design.of(parent.bundle)
    lexicon = tables.lexicon(design)
    everyday = dict(zip(rehearsal, content_words(rehearsal), strict=True))
    pretrained = earlier[0].columns.start if earlier else None
    meanings = Meanings(tables.spellings, tables.vectors[:, :pretrained])
    field = _score_field(corrections, unlabelled, everyday, tables.spellings, meanings)
    rivals = [each for each in earlier if not _is_same_field(each, tables, corrections, field)]
    composer = Composer(corrections, everyday, lexicon, meanings, seed)
    practice = composer.compose(unlabelled, parent, field, earlier=earlier, rivals=rivals)

    taught = [entry for choice in corrections.taught for entry in choice]
    profiles, listing = profiles_of(taught), with_words(tables, lexicon, taught)
    vectors = with_scores(tables.vectors, field, rivals)
    grown = replace(listing, spellings=field.spellings, vectors=vectors[ALL_FOLDS])
    as_rivals = (replace(grown, vectors=table[:, :-DIMENSIONS].copy()) for table in vectors[FIRST_RIVAL:])
    network = OnnxNetwork(bundle, "cpu")
    teachers = [CompactEngine(design, each, network) for each in (without_fields(listing, rivals), *as_rivals)]
    design = replace(design, text_vectors=design.text_vectors or list(TEXT_VECTORS))
    unseen = np.setdiff1d(listing.counted, tables.counted)
    contested = profiles_of([*taught, *(entry for each in earlier for choice in each.words for entry in choice)])
    encoder = LessonEncoder(design, grown, teachers, taught=np.union1d(contested[:, WORD], unseen), unseen=unseen)
    passages = list(chain(*practice))
    columns = joined(list(encoder.lessons(passages)))

    text_features = np.union1d(
        _features_of_words(corrections, columns, design), _features_of_counter_examples(practice, columns, design)
    )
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

    passages, taught = corrections.of_the_field(), set(corrections.taught)
    corrected = content_words(passage.text for passage in passages)
    neutral = {
        token.spelling
        for passage, tokens in zip(passages, corrected, strict=True)
        for token in tokens
        if any(each.choice in taught and each.start <= token.start and token.end <= each.end for each in passage.labels)
    }
    # A corrected word cannot vouch for itself, nor can a word that only the counter-examples have.
    countering = spelled(content_words(passage.text for passage in corrections.counter_examples()))
    neutral |= set(chain(*countering)) - set(chain(*spelled(corrected)))
    sentences = map(spelled, (corrected, content_words(unlabelled), list(everyday.values())))
    return score_field(*sentences, spellings=spellings, meanings=meanings, neutral=neutral)


def _is_same_field(earlier: EarlierField, tables: LearnedTables, corrections: Corrections, field: FieldScores) -> bool:
    texts = [passage.text for passage in corrections.of_the_field()]
    own = field.strengths(texts, [number % FOLDS for number in range(len(texts))])
    earlier_scores = FieldScores(tables.spellings, tables.vectors[None, :, earlier.columns])
    return sum(earlier_scores.strengths(texts, [0] * len(texts))) > _SAME_FIELD * sum(own)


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
    return np.unique(columns["text_hashes"][positions][:, _names_words(design)])


def _features_of_counter_examples(practice: Practice, columns: Columns, design: Design) -> Hashes:
    """Their rare features, such as 士会 in 弁護士会への入会, which can outweigh the scores of the field."""
    kinds = np.repeat(Practice._fields, list(map(len, practice))).repeat(columns["characters"])
    features = columns["text_hashes"][:, _names_words(design)]
    everyday, uses = np.unique(features[np.isin(kinds, ("out_of_field", "holding"))], return_counts=True)
    return np.setdiff1d(features[kinds == "counter_examples"], everyday[uses > _MOST_EVERYDAY_USES])


def _names_words(design: Design) -> list[bool]:
    """For each text feature, whether it tells one word from another. A single character is in too many words."""
    return [TEXT_FEATURES[name].is_identity and name != "character" for name in design.text_features]


def _rows_by_fold(passages: Sequence[Passage], columns: Columns, table_rows: int) -> Ints:
    """Each character's rows in the tables of all folds, laid end to end. Row 0 stands for no word in all of them."""
    tables = np.array([each.scores for each in passages])
    rows = columns["text_vectors"]
    return np.where(rows > 0, rows + table_rows * tables.repeat(columns["characters"])[:, None], 0)
