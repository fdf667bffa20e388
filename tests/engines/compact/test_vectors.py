import numpy as np

from yomiwake.engines.compact.features.vectors import TOPIC, ZERO_LEVEL, text_vectors, to_bytes


def test_the_topic_pools_the_words_of_each_piece_and_of_no_other():
    table = to_bytes(np.array([[0, 0], [10, 2], [30, -6]]))
    rows = np.array([[1, 1], [0, 0], [2, 2], [2, 2], [1, 1], [2, 2], [0, 0]])
    found = text_vectors(table, rows, ["word", TOPIC], np.array([0, 5, 6, 7])).astype(int) - ZERO_LEVEL
    assert found[:, :2].tolist() == [[10, 2], [0, 0], [30, -6], [30, -6], [10, 2], [30, -6], [0, 0]]
    assert found[:, 2:].tolist() == [[40, -4]] * 5 + [[30, -6], [0, 0]]
