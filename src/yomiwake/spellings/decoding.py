"""Runs an engine on the usual spelling of sentences, and settles the words that it finds."""

from collections.abc import Callable, Sequence

from yomiwake.ids.doubts import resolve_doubts
from yomiwake.ids.settle import settle
from yomiwake.ids.whole_words import join_split_nouns
from yomiwake.morpheme import Morpheme
from yomiwake.spellings.respelling import Respelling
from yomiwake.text.pieces import Piece


def decode_usual(
    sentences: Sequence[Piece],
    decode: Callable[[Sequence[Piece]], list[list[Morpheme]]],
    reread: Callable[[list[Morpheme]], list[Morpheme]],
) -> list[list[Morpheme]]:
    """``reread`` applies further rules to a sentence's words while they are still in the usual spelling."""
    respellings = list(map(Respelling, sentences))
    decoded = decode([respelling.piece for respelling in respellings])
    if again := [place for place, words in enumerate(decoded) if respellings[place].revise(words)]:
        for place, words in zip(again, decode([respellings[place].piece for place in again]), strict=True):
            decoded[place] = words
    return [
        respelling.restore(reread(settle(resolve_doubts(join_split_nouns(words, respelling.piece.cuts)))))
        for respelling, words in zip(respellings, decoded, strict=True)
    ]
