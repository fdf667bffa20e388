"""Sudachi, which knows far more words and readings than JumanDIC."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from zlib import crc32

import numpy as np
import sudachipy

from yomiwake.engines.compact.analysers.parse import ReadParse, encodable, texts_of
from yomiwake.engines.compact.hashing import hash_text
from yomiwake.lexicon.sudachi import sudachi_dictionary
from yomiwake.support.arrays import Bools, Ints, Tally, offsets_of

_LETTER_NAMES = (
    "エー ビー シー ディー イー エフ ジー エイチ アイ ジェー ケー エル エム "
    "エヌ オー ピー キュー アール エス ティー ユー ブイ ダブリュー エックス ワイ ゼット"
)
_LETTERS = _LETTER_NAMES.split()
_LONGEST_ACRONYM = 5
_FIELDS = {"pos", "normalized_form", "reading_form", "split_a"}
_CONTENT_TAGS = {("名詞", "普通名詞"), ("名詞", "固有名詞"), ("動詞", "一般"), ("形容詞", "一般"), ("形状詞", "一般")}


class InCompound(IntEnum):
    NO, FIRST, LATER = range(3)


@dataclass
class SudachiParse(ReadParse):
    """The words are Sudachi's shortest units."""

    tags: Ints
    """The hash of each word's tags."""
    is_content: Bools
    """Whether each word is a noun, verb or adjective with a meaning of its own."""
    spellings: Ints
    """The hash of each word's normalised form."""
    in_compound: Ints
    compound_tags: Ints
    """The hash of the tags of the listed compound that a word is part of, or 0."""


def ask_sudachi(codes: Ints, offsets: Ints) -> SudachiParse:
    """Parse the texts ``codes[offsets[i]:offsets[i + 1]]``."""
    tokenizer = sudachi_dictionary().tokenizer(sudachipy.SplitMode.C, fields=_FIELDS)
    alone, first, later = map(int, InCompound)
    numbers: list[int] = []
    readings: list[str] = []
    wholes, parts = None, tokenizer.tokenize("")
    for offset, text in zip(offsets.tolist(), texts_of(encodable(codes), offsets), strict=False):
        wholes = tokenizer.tokenize(text.replace("𠮟", "叱"), out=wholes)  # The one Jōyō kanji that it lacks.
        for whole in wholes:
            tag = whole.part_of_speech_id()
            if len(whole) > 1 and whole.split(sudachipy.SplitMode.A, parts, False):
                for place, word in enumerate(parts):
                    spelling = crc32(word.normalized_form().encode())
                    numbers += offset + word.begin(), word.part_of_speech_id(), spelling, tag, later if place else first
                    readings.append(word.reading_form())
            else:
                numbers += offset + whole.begin(), tag, crc32(whole.normalized_form().encode()), tag, alone
                readings.append(whole.reading_form())
    starts, tag_ids, spellings, compound_tag_ids, in_compound = np.array(numbers).reshape(-1, 5).T
    bounds = np.append(starts, len(codes))
    _spell_out_capitals(readings, codes, bounds)
    tag_hashes, is_content = _tag_tables()
    return SudachiParse(
        bounds=bounds,
        reading="".join(readings),
        reading_bounds=offsets_of(list(map(len, readings))),
        tags=tag_hashes[tag_ids],
        is_content=is_content[tag_ids],
        spellings=spellings,
        in_compound=in_compound,
        compound_tags=tag_hashes[compound_tag_ids] * (in_compound != alone),
    )


def all_capitals(codes: Ints, starts: Ints, ends: Ints) -> Bools:
    return Tally((codes >= ord("A")) & (codes <= ord("Z"))).count(starts, ends) == ends - starts


def _spell_out_capitals(readings: list[str], codes: Ints, bounds: Ints) -> None:
    """Offer the names of the letters for a short word in capitals that Sudachi cannot read."""
    starts, ends = bounds[:-1], bounds[1:]
    for word in (all_capitals(codes, starts, ends) & (ends - starts <= _LONGEST_ACRONYM)).nonzero()[0].tolist():
        if readings[word].isascii():
            readings[word] = "".join(_LETTERS[code - ord("A")] for code in codes[starts[word] : ends[word]])


@cache
def _tag_tables() -> tuple[Ints, Bools]:
    """By Sudachi's tag id, which differs between editions: the hash of the tags, and whether they are of content."""
    hashes: list[int] = []
    is_content = []
    while tags := sudachi_dictionary().pos_of(len(hashes)):
        *parts_of_speech, _conj_type, conj_form = tags
        hashes.append(hash_text(" ".join((*parts_of_speech, conj_form))))
        is_content.append(tags[:2] in _CONTENT_TAGS)
    return np.array(hashes), np.array(is_content)
