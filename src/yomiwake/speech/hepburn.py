"""Katakana in modified Hepburn."""

import re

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
_MACRONS = str.maketrans("aiueo", "āīūēō")
_MORA = re.compile("[^ッンー][ァィゥェォャュョ]?|.")


def hepburn(katakana: str) -> str:
    """ー becomes a macron, ッ doubles what follows, and ン takes an apostrophe before a vowel or y."""
    morae = _MORA.findall(katakana)
    syllables = [_syllable(mora) for mora in morae]
    letters: list[str] = []
    for mora, syllable, following in zip(morae, syllables, [*syllables[1:], ""], strict=False):
        onset = following[:1] or " "
        if mora == "ー":
            letters[-1:] = [letter.translate(_MACRONS) for letter in letters[-1:]]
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
