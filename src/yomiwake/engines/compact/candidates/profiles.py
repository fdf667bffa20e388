"""An entry's profile: a row of hashes that holds all that the model can know of it before it sees any text."""

from collections.abc import Sequence

import numpy as np

from yomiwake.engines.compact.hashing import Hashes, hash_numbers, hash_pairs, hash_text, hash_texts, sound_sums
from yomiwake.engines.compact.scripts import SCRIPTS, scripts_of
from yomiwake.lexicon.columns import Columns, join_tags, split_tags
from yomiwake.lexicon.entry import Tags
from yomiwake.support.arrays import Bools, Ints, code_points, joint, offsets_of

# The columns of a profile. Where a column hashes a number, its own index is the family of the hash.
WORD = 0
"""The whole entry: surface, reading, lemma, canonical form and tags."""
SENSE = 1
"""The canonical form, which the spellings and inflections of a word share."""
TAGS, POS, FORM = 2, 3, 4
"""All four tags; the part of speech with its subdivision; the conjugation form."""
MARKS, CATEGORY, DOMAIN = 5, 6, 7
"""From the semantic information."""
HEAD, TAIL = 8, 9
"""The first and last character of the word's usual spelling."""
SOUND = 10
"""The last kana of the reading, and its length."""
SHAPE = 11
COST = 12
"""MeCab's cost, coarsely, with the part of speech."""
SURFACE, SPELLING = 13, 14
READING, READING_LENGTH = 15, 16
"""What ``sound_sums`` makes of the reading, and its length as a plain number."""
ONSET = 17
"""Whether the reading starts otherwise than that of the canonical form, and whether it starts voiced."""
COLUMNS = 18

_LONGEST_SHAPE = 8
_SHAPE_PARTS = (SCRIPTS, SCRIPTS, 2, _LONGEST_SHAPE)
OPEN_SHAPES = int(np.prod(_SHAPE_PARTS))
"""Open spans are told apart by their first script, their last, whether scripts mix, and their length."""

_NAMED_MARKS = ("自動獲得", "漢字読み", "人名", "地名")
_COST_STEP = 1500
_STEPS_BELOW_ZERO = 32
_READING_LENGTHS = 256
_VOICED = code_points("がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽ")


def profile_entries(entries: Columns, costs: np.ndarray) -> Hashes:
    """Shape (entries, COLUMNS)."""
    profiles = np.zeros((len(costs), COLUMNS), np.uint32)
    if not len(costs):
        return profiles
    surface, reading, lemma, canonical, tags = (hash_texts(column.values)[column.ids] for column in entries[:5])
    no_canonical = canonical == hash_text("")
    profiles[:, [TAGS, POS, FORM]] = entries.tags.map(_tag_hashes, np.uint32)
    profiles[:, [MARKS, CATEGORY, DOMAIN]] = entries.semantics.map(_semantic_hashes, np.uint32)
    profiles[:, WORD] = hash_pairs(hash_pairs(hash_pairs(hash_pairs(surface, reading), lemma), canonical), tags)
    profiles[:, SENSE] = hash_pairs(canonical, no_canonical * hash_pairs(lemma, profiles[:, POS]))
    profiles[:, COST] = hash_pairs(profiles[:, POS], costs.astype(np.int64) // _COST_STEP + _STEPS_BELOW_ZERO)
    profiles[:, SURFACE] = surface

    # The usual spelling of the word is that of its canonical form, or else its lemma.
    spellings = [text.partition("/")[0] or " " for text in entries.canonical.values] + entries.lemma.values
    spelled = np.where(no_canonical, len(entries.canonical.values) + entries.lemma.ids, entries.canonical.ids)
    codes, offsets = _end_to_end(spellings)
    profiles[:, SPELLING] = hash_texts(spellings)[spelled]
    profiles[:, HEAD] = hash_numbers(codes[offsets[:-1]], HEAD)[spelled]
    profiles[:, TAIL] = hash_numbers(codes[offsets[1:] - 1], TAIL)[spelled]
    profiles[:, MARKS] = hash_pairs(profiles[:, MARKS], joint(profiles[:, SPELLING] == lemma, (no_canonical, 2)))

    codes, offsets = _end_to_end(entries.surface.values)
    scripts = scripts_of(codes)
    mixed = np.minimum.reduceat(scripts, offsets[:-1]) != np.maximum.reduceat(scripts, offsets[:-1])
    shapes = shape_of(scripts[offsets[:-1]], scripts[offsets[1:] - 1], mixed, np.diff(offsets))
    profiles[:, SHAPE] = hash_numbers(shapes, SHAPE)[entries.surface.ids]

    codes, offsets = _end_to_end(entries.reading.values)
    sounds = joint(codes[offsets[1:] - 1], (np.diff(offsets), _READING_LENGTHS))
    profiles[:, SOUND] = hash_numbers(sounds, SOUND)[entries.reading.ids]
    profiles[:, READING] = np.diff(sound_sums(codes)[offsets])[entries.reading.ids]
    profiles[:, READING_LENGTH] = np.diff(offsets)[entries.reading.ids]

    first_kana = codes[offsets[:-1]][entries.reading.ids]
    usual_first_kana = entries.canonical.map(lambda canonical: ord(canonical.partition("/")[2][:1] or "\0"))
    is_altered = (first_kana != usual_first_kana) & ~no_canonical
    profiles[:, ONSET] = hash_numbers(joint(is_altered, (np.isin(first_kana, _VOICED), 2)), ONSET)
    return profiles


def profile_open_shapes() -> Hashes:
    """An open span has no tags or sound, so those columns hold its shape, whole and in parts."""
    shapes = np.arange(OPEN_SHAPES)
    first, last, mixed, length = np.unravel_index(shapes, _SHAPE_PARTS)
    profiles = np.zeros((OPEN_SHAPES, COLUMNS), np.uint32)
    profiles[:, [POS, CATEGORY, DOMAIN]] = hash_text("open")
    profiles[:, SHAPE] = hash_numbers(shapes, SHAPE)
    profiles[:, TAGS] = hash_numbers(shapes, TAGS)
    profiles[:, FORM] = hash_numbers(joint(first, (last, SCRIPTS), (mixed, 2)), FORM)
    profiles[:, SOUND] = hash_numbers(length, COST)
    return profiles


def profile_tags(tags: Sequence[Tags]) -> Hashes:
    """Tags profiled as entries are, so that the decoder can choose among them for an open span."""
    profiles = np.zeros((len(tags), COLUMNS), np.uint32)
    profiles[:, [TAGS, POS, FORM]] = [_tag_hashes(join_tags(each)) for each in tags]
    profiles[:, WORD] = [hash_text(f"open {join_tags(each)}") for each in tags]
    return profiles


def form_hashes(*forms: str) -> Hashes:
    """The ``FORM`` of the entries with these conjugation forms or, if they have none, these parts of speech."""
    return hash_texts([f"form {form}" for form in forms])


def senses_of(canonicals: list[str]) -> Hashes:
    """The ``SENSE`` of the entries that have these canonical forms."""
    return hash_pairs(hash_texts(canonicals), np.zeros(len(canonicals), np.uint32))


def shape_of(first: Ints, last: Ints, mixed: Bools, length: Ints) -> Ints:
    return np.ravel_multi_index((first, last, mixed, length - 1), _SHAPE_PARTS, mode="clip")


def _end_to_end(texts: list[str]) -> tuple[Ints, Ints]:
    return code_points("".join(texts)), offsets_of(list(map(len, texts)))


def _tag_hashes(tags: str) -> tuple[int, int, int]:
    pos, subpos, _, conj_form = split_tags(tags)
    return hash_text(f"tags {tags}"), hash_text(f"pos {pos} {subpos}"), hash_text(f"form {conj_form or pos}")


def _semantic_hashes(semantics: str) -> tuple[int, int, int]:
    items = {key: value for key, _, value in (item.partition(":") for item in semantics.split(" "))}
    marks = [key + items[key][:4] for key in _NAMED_MARKS if key in items]
    marks += [key for key, value in items.items() if not value or key in ("可能動詞", "Wikipediaリダイレクト")]
    category = items.get("カテゴリ", "").partition(";")[0] or items.get("Wikipedia上位語", "")[-2:]
    domain = items.get("ドメイン", "").partition(";")[0]
    return hash_text(" ".join(["marks", *marks])), hash_text(f"category {category}"), hash_text(f"domain {domain}")
