from itertools import pairwise, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from yomiwake.runtime.search import Options, search

TOKENS = 3


def log_probabilities(seed, prefix):
    return np.log(np.random.default_rng([seed, len(prefix), *prefix]).dirichlet(np.ones(TOKENS))).astype(np.float32)


class Tree:
    """Source ``(seed, length)`` makes ``length`` tokens, under a random distribution for every prefix."""

    def __init__(self, sources):
        self.rows = [(seed, length, ()) for seed, length in sources]

    def options(self):
        scores = np.concatenate([log_probabilities(seed, prefix) for seed, _, prefix in self.rows])
        return Options(*np.divmod(np.arange(len(scores)), TOKENS), scores)

    def ends(self, rows, tokens):
        return np.array([len(self.rows[row][2]) + 1 == self.rows[row][1] for row in rows])

    def advance(self, rows, tokens):
        self.rows = [(*self.rows[r][:2], (*self.rows[r][2], t)) for r, t in zip(rows, tokens.tolist(), strict=True)]


def found(sources, beam, margin=None):
    paths = search(Tree(sources), len(sources), beam=beam, margin=margin)
    return [tuple(paths.tokens[a:b].tolist()) for a, b in pairwise(paths.offsets)]


SOURCES = st.lists(st.tuples(st.integers(0, 99), st.integers(1, 3)), max_size=4)


@given(SOURCES)
def test_greedy_takes_the_best_token_at_each_step(sources):
    for (seed, length), path in zip(sources, found(sources, 1), strict=True):
        assert path == tuple(log_probabilities(seed, path[:step]).argmax() for step in range(length))


@given(SOURCES)
def test_a_wide_beam_finds_the_most_probable_sequence(sources):
    for (seed, length), path in zip(sources, found(sources, TOKENS**3), strict=True):
        totals = {
            tokens: sum(log_probabilities(seed, tokens[:step])[token] for step, token in enumerate(tokens))
            for tokens in product(range(TOKENS), repeat=length)
        }
        assert path == max(totals, key=totals.get)


@given(SOURCES)
def test_sources_do_not_affect_each_other(sources):
    assert found(sources, 2) == [found([source], 2)[0] for source in sources]


@given(SOURCES)
def test_a_margin_narrows_the_beam_from_its_full_width_to_greedy(sources):
    assert found(sources, 3, margin=100) == found(sources, 3)
    assert found(sources, 3, margin=0) == found(sources, 1)
