"""What the model knows of an entry before it sees any text."""

from array import array
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from yomiwake.arrays import code_points, offsets_of
from yomiwake.compact.hashing import hash_numbers, hash_text, sound_sums
from yomiwake.compact.scripts import SCRIPTS, scripts_of
from yomiwake.lexicon.cache import Arrays
from yomiwake.lexicon.entry import Entry, Tags
from yomiwake.lexicon.table import Table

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
_BLOCK = 50_000


def word_hash(entry: Entry) -> int:
    return hash_text("\t".join([field or "" for field in entry[:-1]]))


def sense_hash(entry: Entry) -> int:
    return hash_text(f"sense {entry.canonical or entry.lemma + entry.pos}")


def describe_table(table: Table) -> Arrays:
    features = np.zeros((len(table), COLUMNS), np.uint32)
    for start in range(0, len(table), _BLOCK):
        block = slice(start, min(start + _BLOCK, len(table)))
        _describe([table[index] for index in range(block.start, block.stop)], features[block])
    features[:, COST] = hash_numbers(features[:, POS].astype(np.int64) << 8 | (table.costs // 1500 + 32), COST)
    return {"features": features}


def describe_open_shapes() -> np.ndarray:
    shapes = np.arange(OPEN_SHAPES)
    features = np.zeros((OPEN_SHAPES, COLUMNS), np.uint32)
    features[:, [POS, CATEGORY, DOMAIN]] = hash_text("open")
    features[:, SHAPE] = hash_numbers(shapes, SHAPE)
    features[:, TAGS] = hash_numbers(shapes, TAGS)
    features[:, FORM] = hash_numbers(shapes // LONGEST_SHAPE, FORM)
    features[:, SOUND] = hash_numbers(shapes % LONGEST_SHAPE, FORM + 100)
    return features


def describe_tags(tags: Sequence[Tags]) -> np.ndarray:
    """Tags described as entries are, so that the decoder can choose among them for an open word."""
    features = np.zeros((len(tags), ENTRY_FEATURES), np.uint32)
    features[:, [TAGS, POS, FORM]] = [_tag_features(each) for each in tags]
    features[:, WORD] = [hash_text(f"open {each}") for each in tags]
    return features


def shape_of(first: np.ndarray, last: np.ndarray, mixed: np.ndarray, length: np.ndarray) -> np.ndarray:
    return ((first * SCRIPTS + last) * 2 + mixed) * LONGEST_SHAPE + np.minimum(length, LONGEST_SHAPE) - 1


def _describe(entries: list[Entry], features: np.ndarray) -> None:
    hashes = array("I")
    for entry in entries:
        spelling = (entry.canonical or entry.lemma).partition("/")[0]
        hashes.extend((word_hash(entry), sense_hash(entry), *_tag_features(entry.tags)))
        hashes.extend(_semantic_features(entry.semantics, spelling == entry.lemma, entry.canonical is None))
        ends = f"head {spelling[:1]}", f"tail {spelling[-1:]}", f"sound {entry.reading[-1:]}{len(entry.reading)}"
        hashes.extend(map(hash_text, (*ends, entry.surface, spelling)))
    features[:, [*range(SHAPE), SURFACE, SPELLING]] = np.array(hashes).reshape(len(entries), -1)

    offsets = offsets_of([len(entry.surface) for entry in entries])
    scripts = scripts_of(code_points("".join(entry.surface for entry in entries)))
    mixed = np.minimum.reduceat(scripts, offsets[:-1]) != np.maximum.reduceat(scripts, offsets[:-1])
    shapes = shape_of(scripts[offsets[:-1]], scripts[offsets[1:] - 1], mixed, np.diff(offsets))
    features[:, SHAPE] = hash_numbers(shapes, SHAPE)

    offsets = offsets_of([len(entry.reading) for entry in entries])
    features[:, READING] = np.diff(sound_sums(code_points("".join(entry.reading for entry in entries)))[offsets])
    features[:, READING_LENGTH] = np.diff(offsets)


@lru_cache(maxsize=4096)
def _tag_features(tags: Tags) -> tuple[int, int, int]:
    pos, subpos, _, conj_form = tags
    return hash_text(f"tags {tags}"), hash_text(f"pos {pos} {subpos}"), hash_text(f"form {conj_form or pos}")


@lru_cache(maxsize=4096)
def _semantic_features(semantics: str, usual_spelling: bool, no_canonical: bool) -> tuple[int, int, int]:
    items = {key: value for key, _, value in (item.partition(":") for item in semantics.split(" "))}
    marks = [key + items[key][:4] for key in _NAMED_MARKS if key in items]
    marks += [key for key, value in items.items() if not value or key in ("可能動詞", "Wikipediaリダイレクト")]
    category = items.get("カテゴリ", "").partition(";")[0] or items.get("Wikipedia上位語", "")[-2:]
    domain = items.get("ドメイン", "").partition(";")[0]
    return (
        hash_text(f"marks {usual_spelling} {no_canonical} {marks}"),
        hash_text(f"category {category}"),
        hash_text(f"domain {domain}"),
    )
