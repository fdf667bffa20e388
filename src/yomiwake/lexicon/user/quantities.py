"""Keeps entries such as 100 and the name 一 out of numbers and quantities."""

import re

from yomiwake.lexicon.user.place import (
    CASE_PARTICLE,
    COPULA,
    COUNTER,
    NAMES,
    NUMERAL,
    PERSON,
    SHORT,
    Place,
    ends_name,
    goes_with_person,
    is_compound_part,
    listed_as,
)
from yomiwake.text.kana import has_kanji

_WITHIN_FIGURES = re.compile(r"(?<=\d[.,:/])\d|(?<=\d)[.,:/]\d")
_NUMERALS = re.compile("[0-9〇一二三四五六七八九十百千万]")


def splits_number(place: Place) -> bool:
    """100 in 1,100, and 十三 in 二十三."""
    if any(_WITHIN_FIGURES.match(place.text, edge) for edge in (place.start, place.end)):
        return True
    first, last = place.first, place.last
    return first is last and first.subpos == NUMERAL and (first.start, first.end) != (place.start, place.end)


def is_quantity(place: Place) -> bool:
    """Whether a numeral, with or without its counter, counts something here."""
    entry, before, after, last = place.entry, place.before, place.after, place.last
    if place.first.subpos != NUMERAL or not (last is place.first or last.start == place.first.end):
        return False
    if last.subpos not in (NUMERAL, COUNTER):
        return False
    if before is not None and (before.subpos == NUMERAL or before.surface == "第"):
        return last.subpos == NUMERAL or before.subpos == NUMERAL or entry.subpos in NAMES
    if after is not None and after.subpos in (NUMERAL, COUNTER) and not ends_name(entry, after):
        return last.subpos == NUMERAL or entry.subpos in NAMES
    return _is_personal_name(place) and not _stands_as_name(place)


def _is_personal_name(place: Place) -> bool:
    """A numeral in kanji that is given no tags and no numeral's reading is most likely one too."""
    entry = place.entry
    if entry.pos is not None or place.first is not place.last or not has_kanji(entry.surface):
        return entry.subpos == PERSON
    return all(each.subpos != NUMERAL for each in listed_as(entry))


def _stands_as_name(place: Place) -> bool:
    """Whether a numeral stands alone before a particle, unlike those of 一と二, 世界一の and 五月に."""
    text, start, end = place.text, place.start, place.end
    if _NUMERALS.search(text[max(start - SHORT, 0) : start] + text[end : end + SHORT]):
        return False
    if place.before is not None and is_compound_part(place.before) and not goes_with_person(place.before):
        return False
    if place.last.subpos == COUNTER and not text.startswith(("が", "は", "と"), end):
        return False
    return place.is_followed_by(CASE_PARTICLE) or place.is_followed_by(COPULA)
