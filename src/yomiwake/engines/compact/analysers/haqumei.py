"""haqumei, a front end for speech synthesis, with a corrected dictionary and its own rules for context."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np

from yomiwake.engines.compact.analysers.parse import ReadParse, texts_of
from yomiwake.engines.compact.hashing import hash_text
from yomiwake.lexicon.haqumei import HAQUMEI_READER
from yomiwake.support.arrays import Ints, offsets_of
from yomiwake.text.kana import KANJI, has_kanji

# It drops or merges some other characters, which would shift its offsets, and it is slow to guess at Latin words.
_NOT_KEPT = re.compile(f"[^{KANJI}ぁ-ゖゝゞァ-ヾ、。「」『』0-9,.]")
_STAND_IN = "、"
_LONG_SYLLABLE = re.compile("(?:[オコゴソゾトドノホボポモヨロ]|.[ョュ])ー")
_DIGIT = re.compile("[0-9]")


@dataclass
class HaqumeiParse(ReadParse):
    tags: Ints
    """The hash of each word's tags."""


def ask_haqumei(codes: Ints, offsets: Ints) -> HaqumeiParse:
    """Parse the texts ``codes[offsets[i]:offsets[i + 1]]``."""
    starts, readings, tags = [], [], []
    for offset, text in zip(offsets.tolist(), texts_of(codes, offsets), strict=False):
        words, word_starts = _words(_NOT_KEPT.sub(_STAND_IN, text))
        if not words or word_starts[0]:  # What it passes over is a word without a reading.
            starts.append(offset)
            readings.append("")
            tags.append(0)
        starts += [offset + start for start in word_starts]
        for word, start in zip(words, word_starts, strict=True):
            reading = word.read
            readings.append(_as_spelled(reading, text[start : start + 1]) if "ー" in reading else reading)
            tags.append(_tag_hash(word.pos, word.pos_group1, word.pos_group2))
    bounds = np.maximum.accumulate(np.minimum([*starts, len(codes)], len(codes)))
    return HaqumeiParse(bounds, "".join(readings), offsets_of(list(map(len, readings))), np.array(tags))


def _words(text: str) -> tuple[list[Any], list[int]]:
    """The words and where each starts. The call that gives offsets is half as slow again, and needed only where
    haqumei rewrites the text, as it does with numbers."""
    with HAQUMEI_READER as reader:
        if not _DIGIT.search(text):
            words: list[Any] = reader.run_frontend(text)
            *starts, end = accumulate([len(word.string) for word in words], initial=0)
            if end == len(text):
                return words, starts
        words = reader.g2p_mapping_detailed(text)
    return words, [word.char_span[0] for word in words]


@cache
def _tag_hash(*tags: str) -> int:
    return hash_text(" ".join(tags))


def _as_spelled(reading: str, first_character: str) -> str:
    """Its rules for context give a few readings of one kanji as they are pronounced: トー for 等, and オー for 大."""
    if (first_character, reading) == ("大", "オー"):
        return "オオ"
    return f"{reading[:-1]}ウ" if has_kanji(first_character) and _LONG_SYLLABLE.fullmatch(reading) else reading
