"""Cuts raw texts into the sentences that the model reads, as the analyser does."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from yomiwake.text.pieces import Piece, breaks_to_fit, divide
from yomiwake.text.sentences import find_breaks
from yomiwake.text.spelling import spell

_LONGEST_PIECE = 400


class Stretch(NamedTuple):
    """A sentence, or a part of a very long one."""

    piece: Piece
    offsets: Sequence[int]
    """Where in ``text`` each offset of the piece is."""
    text: str
    number: int
    """Which of the texts that is."""
    sentence: int
    """Counted from 1 through all the texts."""


def stretches(texts: Iterable[str]) -> Iterator[Stretch]:
    count = 0
    for number, text in enumerate(texts):
        spelling = spell(text)
        offsets, start = spelling.offsets or range(len(text) + 1), 0
        for sentence in divide(Piece(spelling.text, spelling.cuts, spelling.joins), find_breaks(spelling.text)):
            count += bool(sentence.text.strip())
            for piece in divide(sentence, sorted({*breaks_to_fit(sentence, _LONGEST_PIECE), *_edges(sentence.text)})):
                end = start + len(piece.text)
                if piece.text.strip():
                    yield Stretch(piece, offsets[start : end + 1], text, number, count)
                start = end


def _edges(sentence: str) -> set[int]:
    """Where the spaces around a sentence meet it. An indent or a trailing space must not change its tags."""
    return {len(sentence) - len(sentence.lstrip()), len(sentence.rstrip())} - {0, len(sentence)}
