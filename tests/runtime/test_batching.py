import pytest
from hypothesis import given
from hypothesis import strategies as st

from yomiwake.runtime.batching import batches


@given(st.lists(st.text(max_size=6)), st.integers(1, 10))
def test_a_batch_ends_as_soon_as_it_is_full(texts, full):
    found = list(batches(texts, len, full))
    assert [text for batch in found for text in batch] == texts
    assert all(batch and len("".join(batch[:-1])) < full for batch in found)
    assert all(len("".join(batch)) >= full for batch in found[:-1])


def test_batches_can_grow():
    assert list(batches("abcdef", len, iter([1, 2, 9]))) == [["a"], ["b", "c"], ["d", "e", "f"]]


def test_an_error_loses_no_item_before_it():
    found = batches(map(int, "12x"), abs, 10)
    assert next(found) == [1, 2]
    with pytest.raises(ValueError, match="'x'"):
        next(found)
