"""Divides the reading of a word among its characters, by KANJIDIC's readings: 一夜干し is いち, や, ぼ, し."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from yomiwake.text.fit import voiced
from yomiwake.text.kana import has_kanji, to_hiragana

_NEVER_FIRST = "ぁぃぅぇぉっゃゅょんー"
_HALF_VOICED = str.maketrans("はひふへほ", "ぱぴぷぺぽ")
_RESPELLED = str.maketrans("ぢづ", "じず")
_CONTINUATIVE = str.maketrans("うくぐすつぬぶむる", "いきぎしちにびみり")
_READ_AS_KANJI = {"ヶ": {"か", "が", "こ"}, "ケ": {"か", "が", "け"}, "ヵ": {"か"}, "ッ": {"っ", "つ"}}
_LONGEST_PIECE = 6
_COST_OF_A_GUESS = 32
_LONGEST_GUESS = 4
"""In kanji. 大人 as おとな is a guess of two."""


class Division(NamedTuple):
    cost: int
    """Of what no listed reading explains. Fewer stretches and kanji count first, and then fewer kana."""
    pieces: tuple[str, ...]
    """One for each character. Kanji that share a reading give it to the first, and the others are empty."""


def read_kanjidic(database: sqlite3.Connection) -> dict[str, list[str]]:
    """The readings of each kanji as KANJIDIC writes them, such as ニュウ and -い.れる, and those in names."""
    readings = defaultdict(list)
    for kanji, reading in database.execute(
        "SELECT literal, value FROM character JOIN rm_group ON cid = character.ID JOIN reading ON gid = rm_group.ID"
        " WHERE r_type IN ('ja_on', 'ja_kun') UNION SELECT literal, value FROM character JOIN nanori ON cid = ID"
    ):
        readings[kanji].append(reading)
    return readings


class Divider:
    def __init__(self, kanjidic: Mapping[str, list[str]]) -> None:
        self._pieces = _READ_AS_KANJI | {
            kanji: {piece for reading in readings for piece in _pieces_of(reading)}
            for kanji, readings in kanjidic.items()
        }
        self._divide = lru_cache(maxsize=1 << 16)(self._best_division)

    def divide(self, surface: str, reading: str) -> Division | None:
        """``None`` if the reading, in hiragana, does not keep the word's kana."""
        for index in range(1, len(surface)) if "々" in surface else ():
            if surface[index] == "々":
                surface = surface[:index] + surface[index - 1] + surface[index + 1 :]
        return self._divide(surface, reading, may_guess=False) or self._divide(surface, reading, may_guess=True)

    def _best_division(self, surface: str, reading: str, *, may_guess: bool) -> Division | None:
        if not surface or not reading:
            return None if surface or reading else Division(0, ())
        best = None
        for cost, pieces in self._openings(surface, reading, may_guess=may_guess):
            rest = self._divide(surface[len(pieces) :], reading[len(pieces[0]) :], may_guess=may_guess)
            if rest and (not best or cost + rest.cost < best.cost):
                best = Division(cost + rest.cost, pieces + rest.pieces)
        return best

    def _openings(self, surface: str, reading: str, *, may_guess: bool) -> Iterator[Division]:
        """The ways to read the first character, or the first few together."""
        listed = self._pieces.get(surface[0]) or {to_hiragana(surface[0])}
        for length in range(1, min(len(reading), _LONGEST_PIECE) + 1):
            if reading[:length] in listed:
                yield Division(0, (reading[:length],))
        if may_guess and reading[0] not in _NEVER_FIRST:
            for count in range(1, min(len(surface), _LONGEST_GUESS) + 1):
                if not has_kanji(surface[count - 1]):
                    break
                for length in range(1, len(reading) + 1):
                    yield Division(_COST_OF_A_GUESS * (1 + count) + length, (reading[:length], *[""] * (count - 1)))


def _pieces_of(listed: str) -> Iterator[str]:
    """How a listed reading may sound in a word: と.る gives と, とり (取引) and どり, and ガク gives がっ too."""
    stem, _, okurigana = to_hiragana(listed).strip("-").partition(".")
    as_noun = okurigana[:-1] + okurigana[-1:].translate(_CONTINUATIVE)
    for piece in {stem, stem + okurigana[:1], stem + okurigana[:-1], stem + okurigana, stem + as_noun}:
        doubled = [piece[:-1] + "っ"] if len(piece) > 1 and piece[-1] in "きくちつ" else []
        for each in (piece, *doubled):
            yield from (each, voiced(each), voiced(each).translate(_RESPELLED))
            yield each[0].translate(_HALF_VOICED) + each[1:]
