"""The stretches of text that an engine is given, and how a longer text is cut into them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import KANJI
from yomiwake.text.restore import shifted

_PLACES_TO_CUT = (  # The safest first.
    "[。!?](?![。!?」』)])",
    "[、 」』)](?![、。0-9])",
    f"を|[{KANJI}ァ-ヺー][はがにでとの](?=[{KANJI}ァ-ヺ])|[っいしん][てで](?=[{KANJI}ァ-ヺ])",
    "[ぁ-ゖ](?=[^ぁ-ゖー])|[^0-9A-Za-z](?=[0-9A-Za-z])|[^ァ-ヺー](?=[ァ-ヺ])",
)


class Piece(NamedTuple):
    """A non-empty text in the models' spelling, no longer than the engine's ``max_length``."""

    text: str
    cuts: tuple[int, ...] = ()
    """Inner offsets at which a word must start."""
    joins: tuple[int, ...] = ()
    """Inner offsets at which no word may start."""
    spaces: tuple[int, ...] = ()
    """An offset for each space that ``text/spaces.py`` took out, in ascending order."""
    written: str = ""
    """If old kanji or iteration marks in ``text`` were replaced one for one, what it was before."""


def divide(piece: Piece, breaks: Sequence[int]) -> list[Piece]:
    if not breaks:
        return [piece]
    return [
        Piece(piece.text[start:end], _within(piece.cuts, start, end), _within(piece.joins, start, end))
        for start, end in pairwise((0, *breaks, len(piece.text)))
    ]


def concatenate(parts: Iterable[list[Morpheme]]) -> list[Morpheme]:
    """The words of consecutive pieces, with offsets that count from the start of the first."""
    words: list[Morpheme] = []
    for part in parts:
        words += shifted(part, words[-1].end) if words else part
    return words


def breaks_to_fit(piece: Piece, limit: int) -> list[int]:
    """Cut an overlong sentence where a word most surely ends, in the last two thirds of what fits."""
    breaks, start = [], 0
    while len(piece.text) - start > limit:
        window = piece.text[start : start + limit + 1]
        joins = {0, len(window), *_within(piece.joins, start, start + len(window))}
        for pattern in _PLACES_TO_CUT:
            ends = [match.end() for match in re.compile(pattern).finditer(window, limit // 3)]
            if end := max(set(ends) - joins, default=0):
                break
        start += end or max(set(range(len(window))) - joins, default=limit)
        breaks.append(start)
    return breaks


def _within(offsets: tuple[int, ...], start: int, end: int) -> tuple[int, ...]:
    return tuple([offset - start for offset in offsets[bisect_right(offsets, start) : bisect_left(offsets, end)]])
