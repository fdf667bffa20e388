"""Decode sentences of any length with an engine that takes short ones."""

from collections.abc import Sequence
from itertools import chain, islice

from yomiwake.morpheme import Morpheme
from yomiwake.runtime.batching import batches
from yomiwake.runtime.engine import Engine
from yomiwake.text.pieces import Piece, breaks_to_fit, concatenate, divide

BATCH_CHARACTERS = 16_000
"""How much text an engine is handed at once."""


def decode_long(
    engine: Engine, sentences: Sequence[Piece], *, beam: int | None, alternatives: int
) -> list[list[Morpheme]]:
    """Like ``engine.decode``, without a limit on length, and with a bounded load on the engine's memory."""
    divided = [divide(sentence, breaks_to_fit(sentence, engine.max_length)) for sentence in sentences]
    decoded = (
        words
        for batch in batches(chain.from_iterable(divided), lambda piece: len(piece.text), BATCH_CHARACTERS)
        for words in engine.decode(batch, beam=beam, alternatives=alternatives)
    )
    return [next(decoded) if len(pieces) == 1 else concatenate(islice(decoded, len(pieces))) for pieces in divided]
