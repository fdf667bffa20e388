"""The morae that synthesisers know, with their phonemes as OpenJTalk names them."""

import re
from functools import lru_cache

LONG = "ー"
_ROWS = {
    "": "ア イ ウ エ オ", "k": "カ キ ク ケ コ", "g": "ガ ギ グ ゲ ゴ", "s": "サ スィ ス セ ソ",
    "z": "ザ ズィ ズ ゼ ゾ", "sh": "シャ シ シュ シェ ショ", "j": "ジャ ジ ジュ ジェ ジョ",
    "t": "タ ティ トゥ テ ト", "d": "ダ ディ ドゥ デ ド", "ch": "チャ チ チュ チェ チョ",
    "ts": "ツァ ツィ ツ ツェ ツォ", "n": "ナ ニ ヌ ネ ノ", "h": "ハ ヒ - ヘ ホ", "f": "ファ フィ フ フェ フォ",
    "b": "バ ビ ブ ベ ボ", "p": "パ ピ プ ペ ポ", "m": "マ ミ ム メ モ", "y": "ヤ - ユ イェ ヨ",
    "r": "ラ リ ル レ ロ", "w": "ワ ウィ - ウェ ウォ", "v": "ヴァ ヴィ ヴ ヴェ ヴォ",
    "ty": "テャ - テュ - テョ", "dy": "デャ - デュ - デョ",
    **{
        f"{onset}y": f"{kana}ャ - {kana}ュ {kana}ェ {kana}ョ"
        for onset, kana in zip("kgnhbpmr", "キギニヒビピミリ", strict=True)
    },
}  # fmt: skip
PHONEMES = {
    **{
        mora: (onset, vowel)
        for onset, row in _ROWS.items()
        for mora, vowel in zip(row.split(), "aiueo", strict=True)
        if mora != "-"
    },
    "ン": ("", "N"),
    "ッ": ("", "cl"),
}
"""Each mora's consonant, which may be empty, and its vowel."""

_BY_VOWEL = {vowel: mora for mora, (onset, vowel) in PHONEMES.items() if not onset}
_NEAREST = {
    **dict(zip("ァィゥェォャュョヮヵヶヰヱヲヂヅ", "アイウエオヤユヨワカケイエオジズ", strict=True)),
    **{rare + glide: usual + glide for rare, usual in ("フヒ", "ヴビ", "ヂジ") for glide in "ャュョ"},
}
_MORA = re.compile("|".join(sorted([*PHONEMES, *_NEAREST, LONG], key=len, reverse=True)))


@lru_cache(maxsize=16384)
def split_morae(katakana: str) -> tuple[str, ...]:
    """Each is ``LONG`` or one of ``PHONEMES``. Any other becomes the nearest: フュ is ヒュ, and クァ is ク and ア."""
    return tuple(_NEAREST.get(mora, mora) for mora in _MORA.findall(katakana))


def with_vowels_spelled(morae: tuple[str, ...]) -> list[str]:
    """ト, ー becomes ト, オ. The first mora must not be ー."""
    spelled: list[str] = []
    for mora in morae:
        spelled.append(_BY_VOWEL[PHONEMES[spelled[-1]][1]] if mora == LONG else mora)
    return spelled
