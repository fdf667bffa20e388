"""Gathers the listings of a phrasebook."""

import re
import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence

from yomiwake.engines.compact.phrasebook.table import Commonness, Listing, Shape
from yomiwake.lexicon.conjugation import USUAL_FORMS, inflect
from yomiwake.text.kana import KANJI, has_kanji
from yomiwake.training.phrasebook.division import Divider, read_kanjidic
from yomiwake.training.phrasebook.jmdict import Headword, read_headwords, read_people

_SHAPES = {
    Shape.WORD: re.compile(f"[{KANJI}][ぁ-ゖ]{{0,2}}"),
    Shape.TWO_KANJI: re.compile(f"[{KANJI}]{{2}}"),
    Shape.WITH_KANA: re.compile(f"[ぁ-ゖ]*[{KANJI}]{{1,2}}[ぁ-ゖ]*"),
}
_TWO_KANJI_AND_KANA = re.compile(f"([{KANJI}]{{2}})[ぁ-ゖ]+")
_FORMS_OF_PHRASES = USUAL_FORMS - {"命令形"}
"""口に入れ is nearly always a form of 口に入れる, and not the imperative of 口に入る."""


def build_listings(database: sqlite3.Connection) -> list[Listing]:
    divider, people = Divider(read_kanjidic(database)), list(read_people(database))
    listings = _word_listings(list(read_headwords(database)), divider)
    in_jmdict = {surface for surface, _ in listings}
    for surname, given in people:
        surface, reading = surname.surface + given.surface, surname.reading + given.reading
        if surface not in in_jmdict and len(surface) > 2 and (division := divider.divide(surface, reading)):
            listings[surface, reading] = Listing(surface, division.pieces, Commonness.UNLISTED, Shape.FULL_NAME)
    for name, bearers in Counter(name for person in people for name in person).items():
        if has_kanji(name.surface) and (division := divider.divide(*name)):
            unlisted = Listing(name.surface, division.pieces, Commonness.UNLISTED, Shape.WORD)
            listings[name] = listings.get(name, unlisted)._replace(bearers=bearers)
    return sorted(listings.values())


def _word_listings(headwords: Sequence[Headword], divider: Divider) -> dict[tuple[str, str], Listing]:
    """The usual forms of the headwords, by surface and reading. Of two that coincide, the commoner stays."""
    headwords = sorted(headwords, key=lambda headword: headword.commonness)
    common = {each.surface: each.reading for each in headwords if each.commonness >= Commonness.COMMON}
    # 彼の娘 is listed as あのこ, but is nearly always the common word 彼, then の and 娘.
    misleading = tuple(
        each.surface
        for each in headwords
        if each.surface[1:] == "の" and not each.reading.startswith(common.get(each.surface[0], ""))
    )
    listings = {}
    for headword in headwords:
        shape = Shape.WORD if headword.surface.startswith(misleading) else _shape(headword, common)
        for surface, reading in _forms(headword, USUAL_FORMS if shape == Shape.WORD else _FORMS_OF_PHRASES):
            if division := divider.divide(surface, reading):
                listings[surface, reading] = Listing(surface, division.pieces, headword.commonness, shape)
    return listings


def _forms(headword: Headword, forms: frozenset[str]) -> set[tuple[str, str]]:
    surface, reading, _, conj_type = headword
    surfaces, readings = (inflect(each, conj_type) if conj_type else {} for each in (surface, reading))
    return {(surface, reading)} | {(surfaces[form], readings[form]) for form in forms & {*surfaces} & {*readings}}


def _shape(headword: Headword, common: Mapping[str, str]) -> Shape:
    """``common`` has the readings of common words. The greeting 今日は is no phrase: it is mostly 今日 and は."""
    if (start := _TWO_KANJI_AND_KANA.fullmatch(headword.surface)) and start[1] in common:
        return Shape.WITH_KANA if headword.reading.startswith(common[start[1]]) else Shape.WORD
    return next((shape for shape, pattern in _SHAPES.items() if pattern.fullmatch(headword.surface)), Shape.LONG)
