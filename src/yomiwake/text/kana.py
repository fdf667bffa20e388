"""Conversions between scripts and widths that keep one character for one."""

import re

_HIRAGANA = range(ord("ぁ"), ord("ゖ") + 1)
_TO_KATAKANA = {code: code + 0x60 for code in _HIRAGANA}
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in _TO_KATAKANA.items()}
_TO_WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
_TO_NARROW = {wide: narrow for narrow, wide in _TO_WIDE.items()}

KANJI = "々〆〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
"""The ranges of kanji, for use inside a character class."""
_KANJI = re.compile(f"[{KANJI}]")
_KANA = re.compile("[ぁ-ゖゝゞァ-ヺヽヾー]+")


def to_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def to_katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def to_narrow(text: str) -> str:
    """Spell full-width letters, digits, punctuation and spaces in ASCII, as the models see them."""
    return text.translate(_TO_NARROW)


def to_wide(text: str) -> str:
    """Spell ASCII in full width, as JumanDIC does."""
    return text.translate(_TO_WIDE)


def has_kanji(text: str) -> bool:
    return _KANJI.search(text) is not None


def is_kana(text: str) -> bool:
    return _KANA.fullmatch(text) is not None
