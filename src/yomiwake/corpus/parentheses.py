"""Puts back the parentheses that the corpora cut out into sentences of their own."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from yomiwake.annotation import Word
from yomiwake.corpus.knp import Block


def with_pieces(blocks: Iterable[Block]) -> list[list[Block]]:
    """Group each sentence with the pieces that were cut from it. They follow it, and their ids differ in the end."""
    groups: list[list[Block]] = []
    for block in blocks:
        host = groups[-1][0] if groups else None
        if block.cut and host and not host.cut and _stem(block) in (_stem(host), host.sentence.id):
            groups[-1].append(block)
        else:
            groups.append([block])
    return groups


def put_back(group: list[Block]) -> Iterator[Block]:
    """The whole sentence, then any piece that was cut from inside a word, as in 平（たいら）に, and so has no place."""
    host, *pieces = group
    words = list(host.sentence.words)
    left_out, missing = [], 0
    for cut, piece in sorted(((piece.cut, piece) for piece in pieces if piece.cut), key=lambda pair: pair[0].offset):
        inner = (_bracket(cut.opening, "括弧始"), *piece.sentence.words, _bracket(cut.closing, "括弧終"))
        starts = list(accumulate((len(word.surface) for word in words), initial=0))
        if cut.offset - missing in starts:
            index = starts.index(cut.offset - missing)
            words[index:index] = inner
        else:
            left_out.append(piece)
            missing += sum(len(word.surface) for word in inner)
    yield host._replace(sentence=host.sentence._replace(words=tuple(words)))
    yield from left_out


def _stem(block: Block) -> str:
    return block.sentence.id.rpartition("-")[0]


def _bracket(character: str, subpos: str) -> Word:
    return Word(character, (character,), character, (), "特殊", subpos, None, None)
