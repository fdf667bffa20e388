"""OpenJTalk's words as phonemes, each within its mora, word, accent phrase and breath group."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from yomiwake.errors import InputError
from yomiwake.speech.morae import LONG, PHONEMES
from yomiwake.speech.operators import PAUSE

CHAINED = 1
"""The ``chain_flag`` of a word that goes on with the accent phrase before it."""
DEVOICED, QUESTION, EXCLAMATION = "’", "？", "！"

_RARE_MORAE = """
    ヲ:o ヰ:i ヱ:e ァ:a ィ:i ゥ:u ェ:e ォ:o ャ:ya ュ:yu ョ:yo ヮ:wa ヶ:ke ヂ:ji ヅ:zu ヂャ:ja ヂュ:ju
    ヂェ:je ヂョ:jo シィ:si デェ:dye フュ:fyu ヴャ:bya ヴュ:byu ヴョ:byo
    クァ:kwa クィ:kwi クゥ:kwu クェ:kwe クォ:kwo クヮ:kwa グァ:gwa グィ:gwi グゥ:gwu グェ:gwe グォ:gwo グヮ:gwa
"""
"""We never write these, but words that a caller has made or edited may have them."""
_PHONEMES = PHONEMES | {
    mora: (sound[:-1], sound[-1]) for mora, sound in (item.split(":") for item in _RARE_MORAE.split())
}
_MORA = re.compile(f"({'|'.join(sorted([*_PHONEMES, LONG], key=len, reverse=True))})({DEVOICED}?)")


@dataclass(eq=False)
class BreathGroup:
    """What is said between two pauses."""

    phrases_before: int
    morae_before: int
    phrases: int = 0
    morae: int = 0


@dataclass(eq=False)
class AccentPhrase:
    group: BreathGroup
    phrases_before: int
    """In its group, as is ``morae_before``."""
    morae_before: int
    accent: int
    morae: int = 0
    asks: bool = False
    exclaims: bool = False


@dataclass(eq=False)
class Word:
    phrase: AccentPhrase
    features: Mapping[str, Any]


class Phoneme(NamedTuple):
    name: str
    word: Word | None = None
    """A pause has none."""
    mora: int = 0
    """Its place in the accent phrase, from 1."""


def phonemes_of(features: Iterable[Mapping[str, Any]]) -> list[Phoneme]:
    """Signs in a row make one pause, and none at either end."""
    phonemes: list[Phoneme] = []
    word, pausing = None, False
    for feature in features:
        sounds = feature["pron"]
        if sounds in (PAUSE, QUESTION, EXCLAMATION):
            pausing = True
            if word:
                word.phrase.asks |= sounds == QUESTION
                word.phrase.exclaims |= sounds == EXCLAMATION
            continue
        if _MORA.sub("", sounds):
            raise InputError(f"the pron {sounds[:40]!r} is not in katakana")
        for mora, is_devoiced in _MORA.findall(sounds):
            if mora != LONG and (word is None or word.features is not feature):
                phonemes += [Phoneme("pau")] * (pausing and word is not None)
                word, pausing = Word(_phrase_for(feature, word, pausing), feature), False
            if word is None or pausing:  # There is nothing for this ー to lengthen.
                continue
            word.phrase.morae += 1
            word.phrase.group.morae += 1
            consonant, vowel = ("", phonemes[-1].name) if mora == LONG else _PHONEMES[mora]
            vowel = vowel.upper() if is_devoiced and len(vowel) == 1 else vowel
            phonemes += [Phoneme(name, word, word.phrase.morae) for name in (consonant, vowel) if name]
    return phonemes


def _phrase_for(feature: Mapping[str, Any], previous: Word | None, after_pause: bool) -> AccentPhrase:
    if previous and feature["chain_flag"] == CHAINED:
        return previous.phrase
    group = previous.phrase.group if previous else BreathGroup(0, 0)
    if after_pause:
        group = BreathGroup(group.phrases_before + group.phrases, group.morae_before + group.morae)
    group.phrases += 1
    return AccentPhrase(group, group.phrases - 1, group.morae, feature["acc"])
