"""Finds the scraps of text that JumanDIC lists as readings, and mends them by rule.

Most come from entries acquired from Wikipedia, whose reading is whatever followed the title in brackets: another
name (シナモン, しんなもんとも), two readings, or a country (ケバブ, とるこ).
"""

import re

import numpy as np

from yomiwake.lexicon.columns import Column, Columns
from yomiwake.lexicon.sudachi import listed_readings
from yomiwake.text.fit import as_spelled, fits, write_out
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana

_OR = re.compile("または|もしくは|あるいは")
_MAY_SAY_OR = re.compile("[又股俣亦叉若或はハ]")
_CANNOT_START = "ぁぃぅぇぉっゃゅょゎー"
_MOST_KANA_PER_KANJI = 3
"""On average, in a compound. One kanji alone may have more (志, こころざし)."""
_LEAST_CUT = 2
"""A reading that lacks only one kana of a listed one is usually another reading."""


def audit(columns: Columns) -> Columns:
    """The same rows, with sound readings. Where none is known, the reading is the surface, as JumanDIC marks that."""
    surfaces, readings = columns.surface.values, list(columns.reading.values)
    ids = columns.reading.ids.copy()
    # The endings of inflected forms were made by rule, and no inflected word came from Wikipedia.
    rows = np.flatnonzero(columns.tags.map(lambda tags: tags.endswith("*"), bool))
    for row, surface, reading in zip(
        rows.tolist(), columns.surface.ids[rows].tolist(), ids[rows].tolist(), strict=True
    ):
        if (mended := audited_reading(surfaces[surface], readings[reading])) != readings[reading]:
            ids[row] = len(readings)
            readings.append(mended)
    return columns._replace(reading=Column(readings, ids))


def audited_reading(surface: str, reading: str) -> str:
    """The reading, in hiragana, if it is sound. Otherwise a better one, or the surface if there is none."""
    if spelled := as_spelled(surface):
        return spelled
    if not is_kana(reading):
        return write_out(reading)
    if not _MAY_SAY_OR.search(surface):
        reading = _OR.split(reading)[0]
    if not has_kanji(surface):
        return reading if reading and fits(surface, reading) else to_hiragana(surface)
    listed = [each for each in listed_readings(surface) if fits(surface, each)]
    if reading in listed or not _is_scrap(surface, reading, listed):
        return reading
    related = [each for each in listed if each in reading or reading in each]
    return (related or listed or [to_hiragana(surface)])[0]


def _is_scrap(surface: str, reading: str, listed: list[str]) -> bool:
    if not reading or not fits(surface, reading) or (reading[0] in _CANNOT_START and has_kanji(surface[0])):
        return True
    if len(surface) < 3:
        return False
    too_long = surface.isalpha() and len(reading) > _MOST_KANA_PER_KANJI * len(surface) + 1
    cut_at_comma = "、" in surface and len(reading) < len(surface)
    cut_short = any(each.startswith(reading) and len(each) - len(reading) >= _LEAST_CUT for each in listed)
    return too_long or cut_at_comma or cut_short
