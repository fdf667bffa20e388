"""The script of each character."""

import numpy as np

from yomiwake.support.arrays import Bools, Ints

SYMBOL, HIRAGANA, KATAKANA, KANJI, NUMERAL, DIGIT, LETTER, SPACE = range(8)
SCRIPTS = 8

_TABLE = np.full(0x20001, SYMBOL, np.uint8)
for _script, _ranges in {
    HIRAGANA: ["ぁゖ", "ゝゞ"],
    KATAKANA: ["ァヺ", "ーヾ", "ㇰㇿ"],
    KANJI: ["々〆", "\u3400\u4dbf", "\u4e00\u9fff", "\uf900\ufaff", "\U00020000"],
    NUMERAL: list("〇一二三四五六七八九十百千万億兆"),
    DIGIT: ["09"],
    LETTER: ["AZ", "az", "ÀÖ", "Øö", "ø\u1fff", "가힣"],
    SPACE: ["\0 "],
}.items():
    for _range in _ranges:
        _TABLE[ord(_range[0]) : ord(_range[-1]) + 1] = _script


def scripts_of(codes: Ints) -> Ints:
    return _TABLE.take(codes, mode="clip").astype(np.int64)


def of_scripts(*scripts: int) -> Bools:
    """A table that says, for any script, whether it is one of these."""
    return np.isin(np.arange(SCRIPTS), scripts)
