import numpy as np
import pytest
from support.lattices import CURRENT, lattice_of

from yomiwake.engines.compact.decoding.decoder import LatticeDecoder, PoolingDecoder
from yomiwake.runtime.search import search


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
    paths = search(decoder(lattice, np.zeros((len(slots), 1), int), lambda _: np.log(probabilities)), 1)
    assert readings[paths.tokens[0]] == reading
    assert np.exp(paths.scores[0]) == pytest.approx(confidence)
