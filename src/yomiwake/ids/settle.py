"""Gives the words of any engine their ids and possible readings, at the cost of one look-up for a word seen before."""

from collections.abc import Hashable
from typing import NamedTuple

from yomiwake.ids.identify import word_id
from yomiwake.ids.reading import sound_reading, without_linking_no
from yomiwake.lexicon.sudachi import listed_readings
from yomiwake.morpheme import NAME_TAGS, Morpheme
from yomiwake.text.kana import has_kanji

UNREAD_CONFIDENCE = 0.1
"""The most that a word can have if a kanji of it stays unread."""

_MOST_REMEMBERED = 1 << 15
"""About the distinct words of 20,000 sentences. With more, memory would go on growing long into a file."""
_LABELS = slice(8)
"""The fields of a morpheme from its surface to its conjugation form."""
_AFTER_LINKING_NO = ("国", "守", "介", "宮", "朝臣", "君", "命", "尊")


class _Change(NamedTuple):
    reading: str
    canonical: str | None
    unread: bool
    linked: bool
    """Whether the model's reading ended in a linking の."""


_changes: dict[Hashable, _Change | None] = {}
_UNSEEN = _Change("", None, unread=False, linked=False)


def settle(words: list[Morpheme]) -> list[Morpheme]:
    """One sentence's words, which are changed in place."""
    change_of = _changes.get
    for place, word in enumerate(words):
        if change_of(word[_LABELS], _UNSEEN) or word.alternatives:
            words[place] = _settled(word, words[place + 1] if place + 1 < len(words) else None)
    return words


def _settled(word: Morpheme, following: Morpheme | None) -> Morpheme:
    if (change := _changes.get(word[_LABELS], _UNSEEN)) is _UNSEEN:
        if len(_changes) >= _MOST_REMEMBERED:
            _changes.clear()
        change = _changes[word[_LABELS]] = _change(word)
    if change:
        reading = word.reading if change.linked and _is_linked(word, following) else change.reading
        confidence = min(word.confidence, UNREAD_CONFIDENCE) if change.unread else word.confidence
        word = word._replace(reading=reading, canonical=change.canonical, confidence=confidence)
    if word.alternatives:  # Two spellings of one id are no longer rivals.
        distinct = {word[_LABELS]: word}
        for other in word.alternatives:
            other = _settled(other, following)
            distinct.setdefault(other[_LABELS], other)
        word = word._replace(alternatives=tuple(distinct.values())[1:])
    return word


def _change(word: Morpheme) -> _Change | None:
    is_emoticon = word.pos == "特殊" and not word.surface.isalpha() and "〓" not in word.reading
    sound = word.reading if is_emoticon else sound_reading(word.surface, word.reading)
    may_be_name = word.subpos in NAME_TAGS or (word.pos == "名詞" and len(word.surface) > 1)
    reading = without_linking_no(word.surface, sound) if may_be_name else sound
    mended = word if reading == word.reading else word._replace(reading=reading)
    if sound != word.reading and word.canonical == f"{word.lemma}/{word.reading}":
        mended = mended._replace(canonical=f"{word.lemma}/{reading}")  # It was made from the impossible reading.
    canonical = word_id(mended)
    unread = not is_emoticon and has_kanji(reading)
    if mended is word and canonical == word.canonical and not unread:
        return None
    return _Change(reading, canonical, unread, linked=reading != sound)


def _is_linked(name: Morpheme, following: Morpheme | None) -> bool:
    """The の is said before an old title, and before a given name if a dictionary knows the clan to take it."""
    if following is None:
        return False
    if following.surface.startswith(_AFTER_LINKING_NO):
        return name.subpos != "人名" or following.surface[0] not in "国君"
    whole = listed_readings(name.surface + following.surface)
    if whole:
        return any(reading.startswith(name.reading) for reading in whole)
    return following.subpos == "人名" and name.reading in listed_readings(name.surface)
