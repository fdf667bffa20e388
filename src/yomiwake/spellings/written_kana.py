"""The reading of a word keeps the kana that were written, so that furigana line up: 思ふ reads おもふ."""

import re

from yomiwake.morpheme import NAME_TAGS, Morpheme
from yomiwake.spellings.rows import E_ROW, in_row
from yomiwake.text.fit import write_out
from yomiwake.text.kana import to_hiragana

_KANA_RUN = re.compile("([ぁ-ゖァ-ヺー〜]+)")
_LONG_MARK = re.compile("[〳〴〵]")


def as_written(words: list[Morpheme], text: str) -> list[Morpheme]:
    """Give the words that an engine found in their usual spelling the surfaces that they have in ``text``."""
    if "".join([word.surface for word in words]) == text and not any(word.alternatives for word in words):
        return words
    said = write_out(text).replace("〜", "ー")
    return [_as_written(word, text[word.start : word.end], said[word.start : word.end]) for word in words]


def _as_written(word: Morpheme, surface: str, said: str) -> Morpheme:
    """A name keeps its spelling in its lemma too: 澤田 is not 沢田."""
    others = tuple(_as_written(other, surface, said) for other in word.alternatives)
    if surface == word.surface:
        return word._replace(alternatives=others)
    lemma = surface if word.subpos in NAME_TAGS else word.lemma
    reading = with_written_kana(word.reading, usual=word.surface, written=said)
    return word._replace(surface=surface, reading=reading, lemma=lemma, alternatives=others)


def with_written_kana(reading: str, *, usual: str, written: str) -> str:
    """ながい, the reading of 長い, becomes ながーい for 長ーい. One that does not fit ``usual`` stays as it is."""
    # Each list starts with kanji, which may be none, and then alternates between kana and kanji.
    usual_parts, parts = _KANA_RUN.split(to_hiragana(usual)), _KANA_RUN.split(to_hiragana(written))
    if _LONG_MARK.search(written) or len(parts) != len(usual_parts):
        return reading
    pattern = (re.escape(part) if place % 2 else "(.+?)" if part else "()" for place, part in enumerate(usual_parts))
    if not (match := re.fullmatch("".join(pattern), reading)):
        return reading
    parts[::2] = match.groups()
    if usual_parts[-2:] == ["い", ""] and parts[-2][0] in "えぇ" and (stem := parts[-3]):  # 高え reads たけえ.
        parts[-3] = stem[:-1] + (in_row(stem[-1], E_ROW).replace("ゑ", "") or "え")
    return "".join(parts)
