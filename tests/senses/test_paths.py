from itertools import combinations, pairwise

import numpy as np
import pytest

from yomiwake.senses.paths import best_paths, word_probabilities


@pytest.mark.parametrize(("length", "longest"), [(1, 3), (4, 1), (5, 3), (6, 8)])
def test_the_sums_agree_with_trying_every_path(length, longest):
    scores = np.random.default_rng(length).normal(size=(2, length, longest))
    cuts = (inner for count in range(length) for inner in combinations(range(1, length), count))
    paths = [list(pairwise((0, *inner, length))) for inner in cuts]
    paths = [path for path in paths if all(end - start <= longest for start, end in path)]
    probabilities, totals = word_probabilities(scores)
    for text, best in enumerate(best_paths(scores)):
        weights = np.exp([sum(scores[text, start, end - start - 1] for start, end in path) for path in paths])
        expected = np.zeros((length, longest))
        for path, weight in zip(paths, weights / weights.sum(), strict=True):
            for start, end in path:
                expected[start, end - start - 1] += weight
        assert best == paths[weights.argmax()]
        assert totals[text] == pytest.approx(np.log(weights.sum()))
        assert probabilities[text] == pytest.approx(expected)
