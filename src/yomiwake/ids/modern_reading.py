"""How a word in old kana is said."""

import re

from yomiwake.lexicon.conjugation import inflect
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import to_hiragana

_OLD = re.compile("[はひふへほつやゆよ]|.う")
_SAID = dict(zip("はひふへほつやゆよゐゑをぢづ", "わいうえおっゃゅょいえおじず", strict=True))
_BEFORE_LONG_O = "あかがさざただなはばまやらわけせてれ"
_LONG_O_WITH_FU = re.compile(f"[{_BEFORE_LONG_O}]ふ")
"""Dictionaries list a few words in this old spelling, such as てふてふ."""


def modern_reading(word: Morpheme) -> str:
    """おもう for 思ふ, and でしょう for でせう. For any word in today's kana it is the reading."""
    is_as_listed = word.surface == word.lemma and not _LONG_O_WITH_FU.search(word.surface)
    if is_as_listed or not _OLD.search(word.reading):
        return word.reading
    usual = to_hiragana((word.canonical or word.lemma).rpartition("/")[2])
    if word.conj_type:
        usual = inflect(usual, word.conj_type).get(word.conj_form or "", "")
    if usual == word.reading:
        return usual
    following = [*word.reading[1:], ""]
    return usual if re.fullmatch("".join(map(_may_be_said, word.reading, following)), usual) else word.reading


def _may_be_said(kana: str, following: str) -> str:
    if kana in _BEFORE_LONG_O and following in ("う", "ふ"):
        return ".ょ?"
    return f"[{kana}{_SAID[kana]}]" if kana in _SAID else re.escape(kana)
