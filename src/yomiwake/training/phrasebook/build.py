"""Gathers the listings of a phrasebook."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterable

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


def build_listings(database: sqlite3.Connection) -> list[Listing]:
    divider, people = Divider(read_kanjidic(database)), list(read_people(database))
    listings = word_listings(read_headwords(database), divider)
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


def word_listings(headwords: Iterable[Headword], divider: Divider) -> dict[tuple[str, str], Listing]:
    """The usual forms of the headwords, by surface and reading. Of two that coincide, the commoner stays."""
    listings = {}
    for headword in sorted(headwords, key=lambda headword: headword.commonness):
        shape = _shape(headword.surface)
        for surface, reading in _forms(headword):
            if division := divider.divide(surface, reading):
                listings[surface, reading] = Listing(surface, division.pieces, headword.commonness, shape)
    return listings


def _forms(headword: Headword) -> set[tuple[str, str]]:
    surface, reading, _, conj_type = headword
    surfaces, readings = (inflect(each, conj_type) if conj_type else {} for each in (surface, reading))
    return {(surface, reading)} | {(surfaces[form], readings[form]) for form in USUAL_FORMS & {*surfaces} & {*readings}}


def _shape(surface: str) -> Shape:
    return next((shape for shape, pattern in _SHAPES.items() if pattern.fullmatch(surface)), Shape.LONG)
