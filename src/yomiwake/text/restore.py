"""Carry the model's words back to the text as it was written."""

import re

from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import KANJI, is_kana, to_narrow
from yomiwake.text.spelling import LINK, SYMBOL, Spelling, without_twins

USER_MARK = "ユーザ辞書"
"""The first item of the semantics of a word from a user dictionary."""

_READABLE = re.compile(f"[{KANJI}ぁ-ゖゝゞァ-ヺー-ヾ0-9A-Za-z]")


def moved(word: Morpheme, surface: str, start: int, end: int) -> Morpheme:
    """The same analysis of another span. This runs for most words of a long text, and ``_replace`` is slow."""
    others = word.alternatives and tuple([moved(other, surface, start, end) for other in word.alternatives])
    return tuple.__new__(Morpheme, (surface, *word[1:8], start, end, *word[10:13], others))


def shifted(words: list[Morpheme], by: int) -> list[Morpheme]:
    return [moved(word, word.surface, word.start + by, word.end + by) for word in words] if by else words


def restore(words: list[Morpheme], text: str, spelling: Spelling) -> list[Morpheme]:
    """Give each word its original surface and offsets. What has no Japanese reading is read as it is written."""
    offsets, marks = spelling.offsets, spelling.marks
    restored = []
    for word in words:
        start, end = (offsets[word.start], offsets[word.end]) if offsets else (word.start, word.end)
        surface = text[start:end]
        if word.start in marks and marks[word.start][0] == word.end:
            tag = marks[word.start][1]
            if tag == LINK or not word.semantics.startswith(USER_MARK):
                restored.append(Morpheme(surface, surface, surface, None, *tag, None, None, start, end))
                continue
        if (surface != word.surface or not word.known) and not _READABLE.search(word.surface):
            word = _as_written(word, surface if without_twins(to_narrow(surface)) == word.surface else word.surface)
        unmoved = surface == word.surface and start == word.start
        restored.append(word if unmoved else moved(word, surface, start, end))
    return restored


def _as_written(word: Morpheme, surface: str) -> Morpheme:
    """Relabel a symbol or a word in a foreign script. A reading such as ぱーせんと for ％ stays."""
    if word.semantics.startswith(USER_MARK):
        return word
    if word.known:
        is_read = is_kana(word.reading) or word.reading == " "  # The ¥ of ¥500 is silent.
        return word._replace(reading=word.reading if is_read else surface, lemma=surface)
    if word.pos == "特殊" or (word.conj_type is None and any(map(str.isalnum, surface))):
        pos, subpos = word.pos, word.subpos
    else:
        pos, subpos = SYMBOL
    return Morpheme(word.surface, surface, surface, None, pos, subpos, None, None, *word[8:10], "", *word[11:13])
