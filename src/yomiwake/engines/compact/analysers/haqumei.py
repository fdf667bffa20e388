"""haqumei, a front end for speech synthesis, with a corrected dictionary and its own rules for context."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from yomiwake.arrays import Ints, offsets_of
from yomiwake.engines.compact.analysers.parse import ReadParse, texts_of
from yomiwake.engines.compact.hashing import hash_text
from yomiwake.lexicon.haqumei import HAQUMEI_READER
from yomiwake.text.kana import KANJI

# It drops or merges some other characters, which would shift its offsets, and it is slow to guess at Latin words.
_NOT_KEPT = re.compile(f"[^{KANJI}ぁ-ゖゝゞァ-ヾ、。「」『』0-9,.]")
_STAND_IN = "、"
_LONG_O_OR_U = re.compile("(?<=[オコゴソゾトドノホボポモヨロョュ])ー")


@dataclass
class HaqumeiParse(ReadParse):
    tags: Ints
    """The hash of each word's tags."""


def ask_haqumei(codes: Ints, offsets: Ints) -> HaqumeiParse:
    """Parse the texts ``codes[offsets[i]:offsets[i + 1]]``."""
    starts, readings, tags = [], [], []
    for offset, text in zip(offsets.tolist(), texts_of(codes, offsets), strict=False):
        with HAQUMEI_READER as reader:
            words = reader.g2p_mapping_detailed(_NOT_KEPT.sub(_STAND_IN, text))
        if not words or words[0].char_span[0]:  # What it passes over is a word without a reading.
            starts.append(offset)
            readings.append("")
            tags.append(0)
        for word in words:
            starts.append(offset + word.char_span[0])
            reading = word.read
            readings.append(_as_spelled(reading, word.word) if "ー" in reading else reading)
            tags.append(_tag_hash(word.pos, word.pos_group1, word.pos_group2))
    bounds = np.maximum.accumulate(np.minimum([*starts, len(codes)], len(codes)))
    return HaqumeiParse(bounds, "".join(readings), offsets_of(list(map(len, readings))), np.array(tags))


@cache
def _tag_hash(*tags: str) -> int:
    return hash_text(" ".join(tags))


def _as_spelled(reading: str, surface: str) -> str:
    """Its rules for context give a few readings as they are pronounced: トー for 等, and オー for 大."""
    if (surface, reading) == ("大", "オー"):
        return "オオ"
    return _LONG_O_OR_U.sub("ウ", reading) if len(surface) == 1 else reading
