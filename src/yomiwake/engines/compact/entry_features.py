"""What the model knows of an entry before it sees any text."""

from collections.abc import Sequence

import numpy as np

from yomiwake.arrays import Ints, code_points, offsets_of
from yomiwake.engines.compact.hashing import Hashes, hash_numbers, hash_pairs, hash_text, hash_texts, sound_sums
from yomiwake.engines.compact.scripts import SCRIPTS, scripts_of
from yomiwake.lexicon.columns import Columns, join_tags, split_tags
from yomiwake.lexicon.entry import Tags

# Columns of an entry's features. Those before SURFACE are embedded.
WORD, SENSE, TAGS, POS, FORM, MARKS, CATEGORY, DOMAIN, HEAD, TAIL, SOUND, SHAPE, COST = range(13)
SURFACE, SPELLING, READING, READING_LENGTH = range(13, 17)
COLUMNS = 17
ENTRY_FEATURES = SURFACE + 3
"""What the model sees of an entry: the embedded columns and three counts."""

LONGEST_SHAPE = 8
OPEN_SHAPES = SCRIPTS * SCRIPTS * 2 * LONGEST_SHAPE
"""Spans outside the lexicon are told apart by their first and last script, whether scripts mix, and length."""

_NAMED_MARKS = ("自動獲得", "漢字読み", "人名", "地名")
_COST_STEP = 1500


def describe_entries(entries: Columns, costs: np.ndarray) -> Hashes:
    """Shape (entries, COLUMNS)."""
    features = np.zeros((len(costs), COLUMNS), np.uint32)
    if not len(costs):
        return features
    surface, reading, lemma, canonical, tags = (hash_texts(column.values)[column.ids] for column in entries[:5])
    features[:, TAGS : FORM + 1] = entries.tags.map(_tag_features, np.uint32)
    features[:, MARKS : DOMAIN + 1] = entries.semantics.map(_semantic_features, np.uint32)
    features[:, WORD] = hash_pairs(hash_pairs(hash_pairs(hash_pairs(surface, reading), lemma), canonical), tags)
    features[:, SENSE] = hash_pairs(canonical, (canonical == 0) * hash_pairs(lemma, features[:, POS]))
    features[:, COST] = hash_pairs(features[:, POS], costs.astype(np.int64) // _COST_STEP + 32)
    features[:, SURFACE] = surface

    # The usual spelling of the word is that of its canonical form, or else its lemma.
    spellings = [text.partition("/")[0] or " " for text in entries.canonical.values] + entries.lemma.values
    spelled = np.where(canonical == 0, len(entries.canonical.values) + entries.lemma.ids, entries.canonical.ids)
    codes, offsets = _spread(spellings)
    features[:, SPELLING] = hash_texts(spellings)[spelled]
    features[:, HEAD] = hash_numbers(codes[offsets[:-1]], HEAD)[spelled]
    features[:, TAIL] = hash_numbers(codes[offsets[1:] - 1], TAIL)[spelled]
    features[:, MARKS] = hash_pairs(features[:, MARKS], (features[:, SPELLING] == lemma) * 2 + (canonical == 0))

    codes, offsets = _spread(entries.surface.values)
    scripts = scripts_of(codes)
    mixed = np.minimum.reduceat(scripts, offsets[:-1]) != np.maximum.reduceat(scripts, offsets[:-1])
    shapes = shape_of(scripts[offsets[:-1]], scripts[offsets[1:] - 1], mixed, np.diff(offsets))
    features[:, SHAPE] = hash_numbers(shapes, SHAPE)[entries.surface.ids]

    codes, offsets = _spread(entries.reading.values)
    features[:, SOUND] = hash_numbers(codes[offsets[1:] - 1] << 8 | np.diff(offsets), SOUND)[entries.reading.ids]
    features[:, READING] = np.diff(sound_sums(codes)[offsets])[entries.reading.ids]
    features[:, READING_LENGTH] = np.diff(offsets)[entries.reading.ids]
    return features


def describe_open_shapes() -> Hashes:
    shapes = np.arange(OPEN_SHAPES)
    features = np.zeros((OPEN_SHAPES, COLUMNS), np.uint32)
    features[:, [POS, CATEGORY, DOMAIN]] = hash_text("open")
    features[:, SHAPE] = hash_numbers(shapes, SHAPE)
    features[:, TAGS] = hash_numbers(shapes, TAGS)
    features[:, FORM] = hash_numbers(shapes // LONGEST_SHAPE, FORM)
    features[:, SOUND] = hash_numbers(shapes % LONGEST_SHAPE, COST)
    return features


def describe_tags(tags: Sequence[Tags]) -> Hashes:
    """Tags described as entries are, so that the decoder can choose among them for an open word."""
    features = np.zeros((len(tags), ENTRY_FEATURES), np.uint32)
    features[:, TAGS : FORM + 1] = [_tag_features(join_tags(each)) for each in tags]
    features[:, WORD] = [hash_text(f"open {join_tags(each)}") for each in tags]
    return features


def shape_of(first: Ints, last: Ints, mixed: np.ndarray, length: Ints) -> Ints:
    return ((first * SCRIPTS + last) * 2 + mixed) * LONGEST_SHAPE + np.minimum(length, LONGEST_SHAPE) - 1


def _spread(texts: list[str]) -> tuple[Ints, Ints]:
    return code_points("".join(texts)), offsets_of(list(map(len, texts)))


def _tag_features(tags: str) -> tuple[int, int, int]:
    pos, subpos, _, conj_form = split_tags(tags)
    return hash_text(f"tags {tags}"), hash_text(f"pos {pos} {subpos}"), hash_text(f"form {conj_form or pos}")


def _semantic_features(semantics: str) -> tuple[int, int, int]:
    items = {key: value for key, _, value in (item.partition(":") for item in semantics.split(" "))}
    marks = [key + items[key][:4] for key in _NAMED_MARKS if key in items]
    marks += [key for key, value in items.items() if not value or key in ("可能動詞", "Wikipediaリダイレクト")]
    category = items.get("カテゴリ", "").partition(";")[0] or items.get("Wikipedia上位語", "")[-2:]
    domain = items.get("ドメイン", "").partition(";")[0]
    return hash_text(" ".join(["marks", *marks])), hash_text(f"category {category}"), hash_text(f"domain {domain}")
