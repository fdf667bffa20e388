"""Katakana in Latin letters."""

import re
from typing import Literal

System = Literal["hepburn", "kunrei"]
LongVowels = Literal["macron", "circumflex", "doubled", "kana", "omitted"]
"""東京 is Tōkyō, Tôkyô, Tookyoo, Toukyou or Tokyo."""

_ROWS = {
    "": "アイウエオ", "k": "カキクケコ", "s": "サシスセソ", "t": "タチツテト", "n": "ナニヌネノ", "h": "ハヒフヘホ",
    "m": "マミムメモ", "y": "ヤ・ユ・ヨ", "r": "ラリルレロ", "w": "ワ・・・・", "g": "ガギグゲゴ", "z": "ザジズゼゾ",
    "d": "ダ・・デド", "b": "バビブベボ", "p": "パピプペポ",
}  # fmt: skip
_SMALL_VOWELS = dict(zip("ァィゥェォ", "aiueo", strict=True))
_GLIDES = {"ャ": "a", "ュ": "u", "ョ": "o"}
_SYLLABLES = {
    **{kana: onset + vowel for onset, row in _ROWS.items() for kana, vowel in zip(row, "aiueo", strict=True)},
    **{"シ": "shi", "チ": "chi", "ツ": "tsu", "フ": "fu", "ジ": "ji", "ヴ": "vu"},
    **_SMALL_VOWELS,
    **{kana: f"y{vowel}" for kana, vowel in _GLIDES.items()},
}
_ONSETS_BEFORE_VOWELS = {"ウ": "w", "イ": "y", "ク": "kw", "グ": "gw"}
_LONG_VOWELS = {
    style: dict(zip("aiueo", letters.split(), strict=True))
    for style, letters in {
        "macron": "ā ī ū ē ō",
        "circumflex": "â î û ê ô",
        "doubled": "aa ii uu ee oo",
        "kana": "aa ii uu ee oo",  # For ー itself, as in ラーメン.
        "omitted": "a i u e o",
    }.items()
}
_KUNREI = {
    "shi": "si", "chi": "ti", "tsu": "tu", "fu": "hu", "ji": "zi",
    **{old + vowel: new + vowel for old, new in (("sh", "sy"), ("ch", "ty"), ("j", "zy")) for vowel in "aueo"},
}  # fmt: skip
_MORA = re.compile("[^ッンー][ァィゥェォャュョ]?|.")


def romanise(katakana: str, system: System = "hepburn", long_vowels: LongVowels = "macron") -> str:
    """ー lengthens a vowel, ッ doubles what follows, and ン takes an apostrophe before a vowel or y."""
    morae = _MORA.findall(katakana)
    syllables = [_syllable(mora) for mora in morae]
    if system == "kunrei":
        syllables = [_KUNREI.get(syllable, syllable) for syllable in syllables]
    letters: list[str] = []
    for mora, syllable, following in zip(morae, syllables, [*syllables[1:], ""], strict=False):
        onset = following[:1] or " "
        if mora == "ー":
            letters[-1:] = [_LONG_VOWELS[long_vowels].get(letter, letter) for letter in letters[-1:]]
        elif mora == "ッ":
            letters += "" if onset in "aiueo " else onset.replace("c", "t")
        elif mora == "ン":
            letters += "n'" if onset in "aiueoy" else "n"
        else:
            letters += syllable
    return "".join(letters)


def _syllable(mora: str) -> str:
    first, small = _SYLLABLES.get(mora[0], ""), mora[1:]
    if not small:
        return first
    onset = first[:-1]
    if small in _GLIDES:
        return onset + ("" if onset in ("sh", "ch", "j") else "y") + _GLIDES[small]
    palatal = small == "ェ" and first[-1:] == "i" and onset not in ("", "sh", "ch", "j")
    return _ONSETS_BEFORE_VOWELS.get(mora[0], onset + "y" * palatal) + _SMALL_VOWELS[small]
