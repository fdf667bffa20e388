"""Divide a reading among its kanji where the dictionaries bear that out: 学[がっ]校[こう], but 大人[おとな]."""

import re
from functools import lru_cache

from yomiwake.furigana.kanji_readings import readings_in_compounds, with_sound_changes
from yomiwake.lexicon.sudachi import listed_readings
from yomiwake.lexicon.table import jumandic_table
from yomiwake.text.kana import is_kana
from yomiwake.text.spelling import usual_spelling

Division = tuple[tuple[str, str], ...]
"""The pieces of a base, each with its reading."""

_LONGEST_BASE = 16
_CHARACTER = re.compile(".[\ufe00-\ufe0f\U000e0100-\U000e01ef]?", re.DOTALL)  # With its variation selector.
_OKURIGANA = "いきぎしちびみりえけげせてねべめれ"
"""The endings that a compound may leave unwritten, as 受付 does, or unsaid, as 近道 does."""


@lru_cache(maxsize=16384)
def divide(base: str, reading: str) -> Division:
    """The one division with the most pieces, each a kanji or a word that is read so. Failing that, the whole."""
    characters = _CHARACTER.findall(base)
    whole = ((base, reading),)
    if not 1 < len(characters) <= _LONGEST_BASE:
        return whole
    # The best divisions of the first so many characters, by how much of the reading they have used.
    reached: list[dict[int, list[Division]]] = [{0: [()]}, *({} for _ in characters)]
    for start in range(len(characters)):
        for used, divisions in reached[start].items():
            for end in range(start + 1, len(characters) + 1):
                piece = "".join(characters[start:end])
                spelling = characters[start - 1] if piece == "々" else piece
                readings = _readings(usual_spelling(spelling))
                for said in with_sound_changes(readings, first=start == 0, last=end == len(characters)):
                    if reading.startswith(said, used):
                        best = reached[end].setdefault(used + len(said), [])
                        best[:] = _finest(best + [(*division, (piece, said)) for division in divisions])
    best = reached[-1].get(len(reading), [])
    return best[0] if len(best) == 1 else whole


def _finest(divisions: list[Division]) -> list[Division]:
    """Those with the most pieces. Two are enough to show a tie."""
    most = max(map(len, divisions))
    return [division for division in divisions if len(division) == most][:2]


@lru_cache(maxsize=16384)
def _readings(spelling: str) -> frozenset[str]:
    readings = {*listed_readings(spelling), *(entry.reading for entry in jumandic_table().lookup(spelling))}
    if len(spelling) == 1:
        readings.update(readings_in_compounds(spelling))
        for ending in _OKURIGANA:
            inflected = {entry.reading for entry in jumandic_table().lookup(spelling + ending) if entry.conj_type}
            readings |= inflected | {said.removesuffix(ending) for said in inflected}
    return frozenset(filter(is_kana, readings))
