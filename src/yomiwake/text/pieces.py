"""Decode sentences of any length with an engine that takes short ones."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from yomiwake.morpheme import Morpheme
from yomiwake.runtime.engine import Engine, Piece
from yomiwake.text.kana import KANJI
from yomiwake.text.restore import shifted

BATCH_CHARACTERS = 16_000
"""How much text an engine is handed at once."""

_PLACES_TO_CUT = (  # The safest first.
    "[。!?](?![。!?」』)])",
    "[、 」』)](?![、。0-9])",
    f"を|[{KANJI}ァ-ヺー][はがにでとの](?=[{KANJI}ァ-ヺ])|[っいしん][てで](?=[{KANJI}ァ-ヺ])",
    "[ぁ-ゖ](?=[^ぁ-ゖー])|[^0-9A-Za-z](?=[0-9A-Za-z])|[^ァ-ヺー](?=[ァ-ヺ])",
)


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


def decode_long(
    engine: Engine, sentences: Sequence[Piece], *, beam: int | None, alternatives: int
) -> list[list[Morpheme]]:
    """Like ``engine.decode``, without a limit on length, and with a bounded load on the engine's memory."""
    divided = [divide(sentence, _breaks(sentence, engine.max_length)) for sentence in sentences]
    decoded = (
        words
        for batch in _batches(piece for pieces in divided for piece in pieces)
        for words in engine.decode(batch, beam=beam, alternatives=alternatives)
    )
    return [next(decoded) if len(pieces) == 1 else concatenate(islice(decoded, len(pieces))) for pieces in divided]


def _batches(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    batch, size = [], 0
    for piece in pieces:
        batch.append(piece)
        size += len(piece.text)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _breaks(piece: Piece, limit: int) -> list[int]:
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
