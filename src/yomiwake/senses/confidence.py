"""Turns the network's probability for a label into the chance that it is right.

The network is too sure of rare words, and of words in contexts that training never had. So the odds are corrected
by a weighted sum of signs of both. The weights are fitted when the model is exported.
"""

from collections.abc import Sequence
from math import log1p

import numpy as np

from yomiwake.senses.lattice import Array
from yomiwake.senses.lexicon import Source
from yomiwake.senses.model import Guess

SIGNS = ("constant", "log_odds", "seen", "unseen_form", "new_lexeme", "familiarity", "familiarity_by_log_odds")
_LEAST_PROBABILITY = 1e-5


def signs(sentences: Sequence[Sequence[Guess]]) -> Array:
    """A row of ``SIGNS`` for each word that has a label."""
    rows = [
        (
            word.probability,
            log1p(entry.seen) / 4,
            entry.source != Source.SEEN,
            entry.source == Source.NEW,
            word.familiarity,
        )
        for words in sentences
        for word in words
        if (entry := word.entry)
    ]
    probability, *rarities, familiarity = np.array(rows, dtype=float).reshape(-1, 5).T
    probability = probability.clip(_LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    log_odds = np.log(probability / (1 - probability))
    return np.stack([np.ones(len(rows)), log_odds, *rarities, familiarity, familiarity * log_odds], axis=1)


def corrected_log_odds(rows: Array, weights: Sequence[float] | Array) -> Array:
    """Weights of 0 leave the network's own odds."""
    return rows[:, SIGNS.index("log_odds")] + rows @ np.asarray(weights)


def confidences(sentences: Sequence[Sequence[Guess]], weights: Sequence[float]) -> list[float]:
    """One for each word that has a label."""
    return (1 / (1 + np.exp(-corrected_log_odds(signs(sentences), weights)))).tolist()
