"""Compares readings with what a speaker said, where とうきょうは is written down as とーきょーわ."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from yomiwake.text.kana import to_hiragana

_NOT_KANA = re.compile("[^ぁ-ゖー]")
_SAID_AS = {"は": "わ", "へ": "え", "を": "お", "づ": "ず", "ぢ": "じ", "いう": "ゆう"} | {
    "ゔぁ": "ば",
    "ゔぃ": "び",
    "ゔぇ": "べ",
    "ゔぉ": "ぼ",
    "ゔ": "ぶ",
}
"""は and へ are folded wherever they stand, since a reading does not say which are particles."""
_SAID_OTHERWISE = re.compile("|".join(sorted(_SAID_AS, key=len, reverse=True)))
_ENDING_IN = {
    "あ": "あかがさざただなはばぱまやらわぁゃ",
    "い": "いきぎしじちぢにひびぴみりぃ",
    "う": "うくぐすずつづぬふぶぷむゆるぅゅ",
    "え": "えけげせぜてでねへべぺめれぇ",
    "お": "おこごそぞとどのほぼぽもよろをぉょ",
}
_LENGTHENERS = {"あ": "ー", "い": "ー", "う": "ー", "え": "ーい", "お": "ーう"}
_LONG_VOWELS = {kana + mark: vowel for vowel, row in _ENDING_IN.items() for kana in row for mark in _LENGTHENERS[vowel]}
"""For a kana and the one after it, the vowel that the second stands for."""


class ReadAloud(NamedTuple):
    """A sentence, with what its speaker said and what a model read."""

    text: str
    pronunciation: str
    reading: str

    @property
    def is_right(self) -> bool:
        return sounds_like(self.reading, self.pronunciation)


def sound_of(kana: str) -> str:
    """One spelling for all that sound alike. Punctuation, and whatever else is not kana, is dropped."""
    said = _SAID_OTHERWISE.sub(lambda found: _SAID_AS[found[0]], _NOT_KANA.sub("", to_hiragana(kana)))
    sounds = [""]
    for character in said:
        sounds.append(_LONG_VOWELS.get(sounds[-1] + character, character))
    return "".join(sounds)


def sounds_like(reading: str, pronunciation: str) -> bool:
    return sound_of(reading) == sound_of(pronunciation)


def percent_read_exactly(readings: Iterable[str], pronunciations: Iterable[str]) -> float:
    """The share of sentences whose whole reading sounds like their pronunciation."""
    right = [sounds_like(*pair) for pair in zip(readings, pronunciations, strict=True)]
    return round(100 * sum(right) / len(right), 2)
