"""Greedy search in a few runs of the decoder, since a step costs more to start than to compute.

A *draft* guesses the candidate at every position. One run of the decoder takes all the steps along the guessed path,
and the next retakes only those whose history has changed. When none has, the path is the one that taking a step at a
time would find. A sentence needs about two runs, rather than one for each word.
"""

import numpy as np

from yomiwake.engines.compact.candidates.guess import follow
from yomiwake.engines.compact.decoding.decoder import Chosen, LatticeDecoder, histories_along
from yomiwake.engines.compact.decoding.network import HISTORY

_NOT_TAKEN = -2
"""No slot, nor the one that stands for no word."""
_MOST_STEPS_AT_ONCE = 48
"""For each piece. At worst a run settles only the first, so this bounds what is wasted."""


def search_from_draft(decoder: LatticeDecoder) -> Chosen:
    batch, candidates = decoder.lattice.batch, decoder.lattice.candidates
    token_at, score_at = decoder.lattice.guess.token_at.copy(), np.zeros(len(batch), np.float32)
    history_at, piece_at = np.full((len(batch), HISTORY), _NOT_TAKEN), batch.piece_at(batch.positions)
    while True:
        cursors = follow(candidates.ends[token_at])
        tokens = token_at[cursors]
        histories = histories_along(candidates.slots[tokens], piece_at[cursors])
        changed = (history_at[cursors] != histories).any(axis=1).nonzero()[0]
        if not len(changed):
            return Chosen(cursors.searchsorted(batch.offsets), tokens, score_at[cursors], histories)
        pieces = piece_at[cursors[changed]]
        changed = changed[np.arange(len(pieces)) - pieces.searchsorted(pieces) < _MOST_STEPS_AT_ONCE]
        cursors, histories = cursors[changed], histories[changed]
        _, token_at[cursors], score_at[cursors] = decoder.best(cursors, histories)
        history_at[cursors] = histories
