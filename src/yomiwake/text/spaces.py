"""Spaces between phrases, as in text for children: かれは がくせいです.

Such a space says where a word starts. A model that reads it as a word loses sight of the words around it.
"""

import re
from bisect import bisect_left

from yomiwake.morpheme import Morpheme
from yomiwake.text.pieces import Piece
from yomiwake.text.restore import moved
from yomiwake.text.spelling import SPACE

_BETWEEN_PHRASES = re.compile("(?<=[ぁ-ゖ、。「」]) ++|(?<![ -~]) ++(?=[ぁ-ゖ])")
"""Spaces beside hiragana. Others part the items of a list or a query, and 予算 不足 must not read as 予算不足 does."""


def without_spaces(piece: Piece) -> Piece:
    """The piece without the spaces between its phrases, and with their places in ``spaces``."""
    text, joins = piece.text, set(piece.joins)
    dropped = [
        position
        for run in _BETWEEN_PHRASES.finditer(text)
        if joins.isdisjoint(range(run.start(), run.end() + 1))
        for position in range(*run.span())
    ]
    if not dropped:
        return piece
    is_dropped = set(dropped)
    kept = "".join([character for position, character in enumerate(text) if position not in is_dropped])
    closed = Piece(kept, spaces=tuple(position - before for before, position in enumerate(dropped)))
    cuts = {closed_up(cut, closed) for cut in (*piece.cuts, *dropped)} - {0, len(kept)}
    return closed._replace(cuts=tuple(sorted(cuts)), joins=tuple(closed_up(join, closed) for join in piece.joins))


def closed_up(offset: int, piece: Piece) -> int:
    """Where an offset of the text with its spaces is in the piece without them."""
    return offset - bisect_left(range(len(piece.spaces)), offset, key=lambda before: piece.spaces[before] + before)


def with_spaces(words: list[Morpheme], piece: Piece) -> list[Morpheme]:
    """The words of a piece that ``without_spaces`` made, with a word for each space that it dropped."""
    if not piece.spaces:
        return words
    offsets = (offset + before for before, offset in enumerate(piece.spaces))
    spaced = [Morpheme(" ", " ", " ", None, *SPACE, None, None, offset, offset + 1) for offset in offsets]
    for word in words:
        shift = bisect_left(piece.spaces, word.start + 1)
        spaced.append(moved(word, word.surface, word.start + shift, word.end + shift))
    return sorted(spaced, key=lambda word: word.start)
