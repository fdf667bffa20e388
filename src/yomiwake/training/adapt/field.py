"""Scores for how typical each word is of the user's field.

They become further dimensions of the model's word vectors. The encoder pools those over a sentence, so it learns from
all the corrections at once what the field looks like. Most everyday words score 0, and leave the model as it was.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from yomiwake.engines.compact.features.vectors import ACTIVATION_STEP, ZERO_LEVEL, Vectors, to_bytes
from yomiwake.engines.compact.hashing import Hashes, HashIndex, hash_texts
from yomiwake.lexicon.sudachi import sudachi_dictionary
from yomiwake.lexicon.sudachi_words import sudachi_table
from yomiwake.lexicon.table import jumandic_table
from yomiwake.support.arrays import Floats
from yomiwake.text.kana import has_kanji

DIMENSIONS = 3
"""A word is scored by itself, by its kanji and by its meaning."""
FOLDS = 10
"""A new sentence has words that the corrections lack. To learn that, each fold is shown the scores of the others."""
ALL_FOLDS, NO_SCORES, FIRST_RIVAL = FOLDS, FOLDS + 1, FOLDS + 2
"""The further tables of scores. From ``FIRST_RIVAL`` on, each makes this field's words look like another field's."""

_CONTENT = {("名詞", "普通名詞"), ("名詞", "固有名詞"), ("動詞", "一般"), ("形容詞", "一般"), ("形状詞", "一般")}
_LEAST_RATIO = 4
"""A word or kanji scores once it is so many times as frequent in the field as in everyday text."""
_UNSEEN_WORD, _UNSEEN_KANJI = 1, 5
"""Added to the counts in everyday text."""
_SHARPNESS = 6
"""Two meanings are alike by ``exp(_SHARPNESS * (cosine - 1))``."""
_MEANING_WEIGHT = 3
_GAIN = 2.5
"""The encoder is shown scores so much larger. One telling word then comes near to the most that a vector can hold."""
_MOST_COMPARED = 4000
"""Of the words of either text, the most frequent so many stand for its meanings."""
_MOST_TELLING_KANJI, _LONGEST_RELATIVE = 60, 3
_WORDS_AT_ONCE = 2000


class Token(NamedTuple):
    """A content word, by Sudachi, whose words are those that have vectors."""

    start: int
    end: int
    spelling: str
    is_lone_noun: bool
    """Whether it is a noun outside any compound, so that another could stand in its place."""


def content_words(texts: Iterable[str]) -> list[list[Token]]:
    tokenizer, found = sudachi_dictionary().tokenizer("A"), []
    for text in texts:
        words = list(tokenizer.tokenize(text))
        tags = [word.part_of_speech()[:2] for word in words]
        binds = [False, *(pos in ("名詞", "接頭辞", "接尾辞") for pos, _ in tags), False]
        found.append(
            [
                Token(word.begin(), word.end(), word.normalized_form(), pos == "名詞" and not (before or after))
                for word, (pos, subpos), before, after in zip(words, tags, binds, binds[2:], strict=False)
                if (pos, subpos) in _CONTENT
            ]
        )
    return found


class Meanings:
    """The pretrained vectors, at unit length. A word without one gets zeros."""

    def __init__(self, spellings: Hashes, vectors: Vectors) -> None:
        self.rows, levels = HashIndex(spellings), vectors.astype(np.float32) - ZERO_LEVEL
        self.table: Floats = levels / np.linalg.norm(levels, axis=1, keepdims=True).clip(min=1)

    def __call__(self, words: Sequence[str]) -> Floats:
        return self.table[self.rows(hash_texts(list(words)))]


class FieldScores(NamedTuple):
    spellings: Hashes
    """The parent's, and after them those of the field's words that had no vector."""
    scores: Vectors
    """Shape (tables, rows, DIMENSIONS). A table without each fold, and then ``ALL_FOLDS`` and ``NO_SCORES``."""

    def strengths(self, texts: Sequence[str], tables: Sequence[int]) -> list[float]:
        """How much each text looks like the field under its table: its words' scores, pooled as the encoder does."""
        rows, strengths = HashIndex(self.spellings), []
        for tokens, table in zip(content_words(texts), tables, strict=True):
            levels = self.scores[table, rows(hash_texts([token.spelling for token in tokens]))].astype(int) - ZERO_LEVEL
            strengths.append(levels.sum() * ACTIVATION_STEP / max(len(tokens), 1) ** 0.5)
        return strengths


def score_field(
    corrected: Sequence[list[str]],
    unlabelled: Sequence[list[str]],
    everyday: Sequence[list[str]],
    *,
    spellings: Hashes,
    meanings: Meanings,
    neutral: Collection[str],
) -> FieldScores:
    """A sentence is its spellings. ``neutral`` words never score."""
    shares = _shares(corrected, unlabelled, neutral)
    usual = Counter(word for sentence in everyday for word in sentence)
    total = max(usual.total(), 1)
    by_word = {word: _score(share, (usual[word] + _UNSEEN_WORD) / total) for word, share in shares.items()}
    kanji_shares: dict[str, Floats] = {}
    for word, share in shares.items():
        for kanji in filter(has_kanji, dict.fromkeys(word)):
            kanji_shares[kanji] = kanji_shares.get(kanji, 0) + share
    usual_kanji = Counter(kanji for word in usual.elements() for kanji in set(word))
    by_kanji = {
        each: _score(share, (usual_kanji[each] + _UNSEEN_KANJI) / total) for each, share in kanji_shares.items()
    }

    words = list(dict.fromkeys([*shares, *usual, *_relatives(by_kanji, meanings)]))
    word_scores = np.zeros((len(words), FOLDS + 1, DIMENSIONS), np.float32)
    for scores, word in zip(word_scores, words, strict=True):
        scores[:, 0] = by_word.get(word, 0)
        for kanji in by_kanji.keys() & set(word):
            scores[:, 1] = np.maximum(scores[:, 1], by_kanji[kanji])
    hashes = hash_texts(words)
    spellings = np.concatenate([spellings, np.setdiff1d(hashes[word_scores.any(axis=(1, 2))], spellings)])
    rows, table = HashIndex(spellings), np.zeros((len(spellings) + 1, FOLDS + 1, DIMENSIONS), np.float32)
    table[rows(hashes)] = word_scores
    table[: len(meanings.table), :, 2] = _by_meaning(shares, usual, meanings)
    table[0] = table[rows(hash_texts(list(neutral)))] = 0
    tables = np.concatenate([table.swapaxes(0, 1), np.zeros_like(table[None, :, 0])])
    return FieldScores(spellings, to_bytes(tables * _GAIN / ACTIVATION_STEP))


def _shares(
    corrected: Sequence[list[str]], unlabelled: Sequence[list[str]], neutral: Collection[str]
) -> dict[str, Floats]:
    """Each word's share of the field, without each fold and with all. Unlabelled text counts for half at most."""
    counted = 1 - np.eye(FOLDS, FOLDS + 1, dtype=np.float32)
    size, unlabelled_size = (sum(map(len, sentences)) for sentences in (corrected, unlabelled))
    weight = min(1, size / max(unlabelled_size, 1))
    counts: dict[str, Floats] = {}
    for number, sentence in enumerate(corrected):
        for word in sentence:
            counts[word] = counts.get(word, 0) + counted[number % FOLDS]
    for word, count in Counter(word for sentence in unlabelled for word in sentence).items():
        counts[word] = counts.get(word, 0) + np.full(FOLDS + 1, count * weight, np.float32)
    return {word: count / (size + unlabelled_size * weight) for word, count in counts.items() if word not in neutral}


def _score(share: Floats, usual_share: float) -> Floats:
    return np.log(np.maximum(share / usual_share / _LEAST_RATIO, 1))


def _relatives(by_kanji: dict[str, Floats], meanings: Meanings) -> list[str]:
    """Listed words with a kanji of the field: all that have a vector, and the short ones with a telling kanji."""
    scoring = sorted(
        (kanji for kanji in by_kanji if by_kanji[kanji].any()), key=lambda kanji: -by_kanji[kanji][ALL_FOLDS]
    )
    if not scoring:
        return []
    has_scoring, has_telling = (
        re.compile(f"[{''.join(each)}]").search for each in (scoring, scoring[:_MOST_TELLING_KANJI])
    )
    words = [
        word
        for table in (jumandic_table(), sudachi_table())
        for word in filter(has_scoring, table.columns().lemma.values)
    ]
    has_vector = meanings.rows(hash_texts(words)) > 0
    short = [word for word in words if len(word) <= _LONGEST_RELATIVE and has_telling(word)]
    whole = [tokens[0].spelling for tokens in content_words(short) if len(tokens) == 1]
    return [word for word, wanted in zip(words, has_vector, strict=True) if wanted] + whole


def _by_meaning(shares: dict[str, Floats], usual: Counter[str], meanings: Meanings) -> Floats:
    """For each row of the pretrained vectors, how much more often the field has words like it."""
    scores = np.zeros((len(meanings.table), FOLDS + 1), np.float32)
    if not shares or not usual:
        return scores
    field_words = sorted(shares, key=lambda word: -shares[word][ALL_FOLDS])[:_MOST_COMPARED]
    usual_words, usual_counts = zip(*usual.most_common(_MOST_COMPARED), strict=True)
    field = meanings(field_words), np.array([shares[word] for word in field_words])
    everyday = meanings(usual_words), np.array(usual_counts, np.float32)[:, None] / sum(usual_counts)
    for first in range(0, len(scores), _WORDS_AT_ONCE):
        block = meanings.table[first : first + _WORDS_AT_ONCE]
        ratios = _density(block, *field) / (_density(block, *everyday) + 1 / usual.total())
        scores[first : first + _WORDS_AT_ONCE] = _MEANING_WEIGHT * np.log(np.maximum(ratios, 1))
    return scores


def _density(at: Floats, vectors: Floats, shares: Floats) -> Floats:
    density: Floats = np.exp(_SHARPNESS * (at @ vectors.T - 1)) @ (shares * vectors.any(axis=1, keepdims=True))
    return density
