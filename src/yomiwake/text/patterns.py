"""Character classes that compile quickly.

``re`` takes milliseconds over every class that spells out the ranges of kanji, and each start would pay for that. These
say what a character is not, so they also match letters of scripts such as Hangul.
"""

_EUROPEAN = r"\x00-\u052f"

A_KANJI = rf"[^\W{_EUROPEAN}ぁ-ヿ]"
A_KANJI_OR_HIRAGANA = rf"[^\W{_EUROPEAN}ァ-ヿ]"
A_LETTER = rf"[^\W{_EUROPEAN}]"
"""A kanji or a kana."""
