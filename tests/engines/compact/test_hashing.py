import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from yomiwake.engines.compact.hashing import HashIndex, HashSet, hash_numbers, hash_text

# Few low bits and few high ones, so that slots are often shared.
HASHES = st.builds(lambda high, low: high << 21 | low, st.integers(0, 5), st.integers(0, 5))


@given(st.lists(HASHES.filter(bool), unique=True), st.lists(HASHES))
def test_the_index_numbers_its_hashes_and_no_others(known, asked):
    numbers = HashIndex(np.array(known, np.uint32))(np.array(asked, np.uint32))
    assert numbers.tolist() == [known.index(each) + 1 if each in known else 0 for each in asked]


def test_the_hashes_that_stored_models_rely_on_stay_the_same():
    assert hash_text("公園") == 3844904952
    assert hash_numbers(np.array([0, 12345]), 3).tolist() == [2024928065, 505465078]


@given(st.sets(st.integers(0, 40)), st.lists(st.integers(0, 40)))
def test_a_set_tells_apart_hashes_with_the_same_low_bits(held, asked):
    def as_hashes(numbers):
        return np.array([(number // 4 << 24) + number % 4 for number in numbers], np.uint32)

    assert HashSet(as_hashes(sorted(held)))(as_hashes(asked)).tolist() == [number in held for number in asked]
