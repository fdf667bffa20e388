"""What any reading owes to the kana of its word: they appear in it, in order."""

import re
import unicodedata

from yomiwake.text.kana import has_kanji, is_kana, to_hiragana

# ヶ is か, が or こ. So is ケ after a kanji (関ケ原), and ッ between kanji may be つ (四ッ谷).
_SPELLED = re.compile("(?:(?![ケヶヵ](?![ァ-ヺー])|ッ(?![ぁ-ゖァ-ヺー]))[ぁ-ゔァ-ヴー]|(?<=[ァ-ヺー])[ケッ])+")
_ITERATED = re.compile("([ぁ-ゖァ-ヺ])([ゝゞ]+|[ヽヾ]++(?![(（]))")  # Before a bracket it is an arm: ヽ(´▽`)/
_VOICING = "\u3099"
_NOT_SPELLED = ("ヶ", "ヵ", "ケ", "ー")
"""Alone, these are a counter and a dash."""


def voiced(kana: str) -> str:
    """The text with its first kana voiced, if that kana can be."""
    first = unicodedata.normalize("NFC", unvoiced(kana[:1]) + _VOICING)
    return first + kana[1:] if len(first) == 1 else kana


def unvoiced(kana: str) -> str:
    """The text without the voicing mark of its first kana."""
    return unicodedata.normalize("NFD", kana[:1])[:1] + kana[1:]


def write_out(text: str) -> str:
    """Replace the iteration marks of kana: こゝろ becomes こころ, and たゞ becomes ただ."""

    def repeated(match: re.Match[str]) -> str:
        kana, marks = match.groups()
        return kana + "".join(voiced(kana) if mark in "ゞヾ" else kana for mark in marks)

    return _ITERATED.sub(repeated, text)


def as_spelled(surface: str) -> str | None:
    """The one reading that a word in kana can have, and ``None`` for any other word."""
    return to_hiragana(write_out(surface)) if is_kana(surface) and surface not in _NOT_SPELLED else None


def fits(surface: str, reading: str) -> bool:
    """Whether the reading, in hiragana, keeps the surface's kana and has some sound for its kanji."""
    if spelled := as_spelled(surface):
        return reading == spelled
    if has_kanji(surface) and not reading.strip():
        return False
    done = 0
    for run in _SPELLED.findall(write_out(surface)) if surface not in _NOT_SPELLED else ():
        if (start := reading.find(to_hiragana(run), done)) < 0:
            return False
        done = start + len(run)
    return True
