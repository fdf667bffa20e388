"""Chooses the features that get an embedding: those seen often enough."""

from collections.abc import Sequence

import numpy as np

from yomiwake.engines.compact.features.entries import ENTRY_FEATURES
from yomiwake.engines.compact.hashing import Hashes
from yomiwake.training.compact.examples import Columns

_WEIGHT_WHEN_WRONG = 0.1
"""How much it counts for the identity of an entry to be offered and not be right."""


def text_vocabulary(train: Columns, least: float) -> Hashes:
    return _frequent(train["text_hashes"], _sentence_weights(train).repeat(train["characters"]), least)


def entry_vocabulary(train: Columns, entries: Hashes, names: Sequence[str], least: float) -> Hashes:
    weights = _sentence_weights(train).repeat(train["steps"]).repeat(train["choices"])
    offered = np.bincount(train["slots"], weights, len(entries))
    right = np.bincount(train["slots"][train["right"]], weights[train["right"]], len(entries))
    is_identity = np.array([ENTRY_FEATURES[name].is_identity for name in names])
    identities = _frequent(entries[:, is_identity], right + offered * _WEIGHT_WHEN_WRONG, least)
    return np.union1d(identities, _frequent(entries[:, ~is_identity], offered, least))


def _sentence_weights(train: Columns) -> np.ndarray:
    """A sentence and its copies count as one."""
    return (1 / train["versions"]).repeat(train["versions"])


def _frequent(features: Hashes, weights: np.ndarray, least: float) -> Hashes:
    found = [np.zeros(0, np.uint32)]
    for column in features.T:
        values, inverse = np.unique(column, return_inverse=True)
        found.append(values[(np.bincount(inverse, weights) > least - 0.5) & (values != 0)])
    return np.unique(np.concatenate(found))
