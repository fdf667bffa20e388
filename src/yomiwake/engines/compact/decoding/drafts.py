"""Greedy search in a few runs of the decoder, since a step costs more to start than to compute.

A *draft* guesses the candidate at every position. One run of the decoder takes all the steps along the guessed path,
and the next retakes only those whose history has changed. When none has, the path is the one that taking a step at a
time would find. A sentence needs about two runs, rather than one for each word.
"""

import numpy as np

from yomiwake.engines.compact.decoding.decoder import Chosen, LatticeDecoder, histories_along
from yomiwake.engines.compact.decoding.network import HISTORY
from yomiwake.support.arrays import Ints, joint

_NOT_TAKEN = -2
"""No slot, nor the one that stands for no word."""
_MOST_STEPS_AT_ONCE = 48
"""For each piece. At worst a run settles only the first, so this bounds what is wasted."""


def search_from_draft(decoder: LatticeDecoder) -> Chosen:
    batch, candidates = decoder.lattice.batch, decoder.lattice.candidates
    token_at, score_at = _draft(decoder), np.zeros(len(batch), np.float32)
    history_at, piece_at = np.full((len(batch), HISTORY), _NOT_TAKEN), batch.piece_at(batch.positions)
    while True:
        cursors = _follow(candidates.ends[token_at].tolist())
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


def _draft(decoder: LatticeDecoder) -> Ints:
    """The candidate with the most evidence, which is MeCab's word if there is one."""
    first, count = decoder.lattice.first, len(decoder.evidence)
    may_start = first[:-1] < first[1:]
    ranks = joint(decoder.evidence[:, 0], (np.arange(count), count))
    token_at = np.zeros(len(may_start), np.int64)
    token_at[may_start] = np.maximum.reduceat(ranks, first[:-1][may_start]) % count
    return token_at


def _follow(end_at: list[int]) -> Ints:
    """The position of each word, from the first."""
    cursors = [0]
    while (end := end_at[cursors[-1]]) < len(end_at):
        cursors.append(end)
    return np.array(cursors)
