import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.lattices import CURRENT, lattice_of

from yomiwake.engines.compact.decoding.decoder import LatticeDecoder, PoolingDecoder
from yomiwake.engines.compact.decoding.drafts import search_from_draft
from yomiwake.engines.compact.decoding.network import Choices
from yomiwake.engines.compact.hashing import hash_numbers


@pytest.mark.parametrize(
    ("decoder", "reading", "confidence"), [(LatticeDecoder, "ほう", 0.4), (PoolingDecoder, "かた", 0.35)]
)
def test_pooling_takes_the_likeliest_reading_and_keeps_its_own_confidence(decoder, reading, confidence):
    lattice = lattice_of(CURRENT, ["方"])
    slots = lattice.candidates.slots
    readings = ["" if lattice.is_open[slot] else lattice.lexicon[lattice.entries[slot]].reading for slot in slots]
    first, second, *_ = (token for token, each in enumerate(readings) if each == "かた")
    probabilities = np.full(len(slots), 1e-9, np.float32)
    probabilities[[readings.index("ほう"), first, second]] = 0.4, 0.25, 0.35
    paths = search_from_draft(decoder(lattice, np.zeros((len(slots), 1), int), lambda _: np.log(probabilities)))
    assert readings[paths.tokens[0]] == reading
    assert np.exp(paths.scores[0]) == pytest.approx(confidence)


def erratic(choices):
    """Every word of the history changes every score, which is the worst case for a draft."""
    history = choices.history[choices.rows] + 1
    return hash_numbers(choices.slots + 999 * (choices.lasts + 999 * (history @ [1, 997])), 0) / np.float32(1 << 29)


@given(st.lists(st.text("のはもこうえん方行っ公園1a、", min_size=1, max_size=90), min_size=1, max_size=4))
def test_a_draft_ends_at_the_path_that_single_steps_find(texts):
    lattice = lattice_of(CURRENT, texts)
    evidence = np.zeros((len(lattice.candidates.slots), 1), int)
    drafted = search_from_draft(LatticeDecoder(lattice, evidence, erratic))
    for found, expected in zip(drafted, LatticeDecoder(lattice, evidence, erratic).search(), strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-5)


@given(st.lists(st.integers(1, 5), min_size=1, max_size=9), st.integers(1, 10))
def test_blocks_of_choices_score_as_the_whole(counts, size):
    steps, rows = np.arange(len(counts)), np.arange(len(counts)).repeat(counts)
    each = np.arange(len(rows))
    choices = Choices(steps, np.column_stack([steps, steps]), rows, each, each, each[:, None])
    assert np.concatenate(list(map(erratic, choices.blocks(size)))).tolist() == erratic(choices).tolist()
