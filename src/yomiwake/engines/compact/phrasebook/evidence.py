"""What the phrasebook says about each candidate."""

from functools import lru_cache

import numpy as np

from yomiwake.engines.compact.analysers.aligned_reading import Verdict
from yomiwake.engines.compact.batch import next_flagged
from yomiwake.engines.compact.candidates.lattice import PHRASEBOOK, Lattice
from yomiwake.engines.compact.phrasebook.parse import NO_NODE
from yomiwake.engines.compact.phrasebook.table import WELL_KNOWN, Commonness, Shape
from yomiwake.support.arrays import Ints, Tally, expand_ranges, joint

PHRASE_SHAPES = 2 * len(Shape)
COMMONNESSES = len(Commonness) ** 2
_BEARERS = np.array([1, WELL_KNOWN])
"""The least for each level of fame above none."""
FAMES = (len(_BEARERS) + 1) ** 2


def phrase_reading(lattice: Lattice) -> Ints:
    """The ``Verdict`` of the phrases on each candidate that has all its kanji within them."""
    candidates, kanji = lattice.candidates, lattice.batch.kanji
    read = Tally((lattice.parses.phrases.phrase_at != NO_NODE) & kanji.flags).count(candidates.starts, candidates.ends)
    is_covered = (read > 0) & (read == kanji.count(candidates.starts, candidates.ends))
    compared = (is_covered & (candidates.reading_lengths > 0)).nonzero()[0]
    verdicts = np.full(len(candidates.starts), Verdict.UNTOLD)
    verdicts[compared] = lattice.readings[PHRASEBOOK].verdicts(candidates.readings(compared))
    verdicts[(candidates.lenders == PHRASEBOOK) & candidates.is_copy] = Verdict.BORROWED
    return verdicts


def phrase_shape(lattice: Lattice) -> Ints:
    """The ``Shape`` of the phrase at the next kanji, joined with whether that phrase is doubtful."""
    batch, phrasebook, phrase_at = lattice.batch, lattice.lexicon.phrasebook, lattice.parses.phrases.phrase_at
    within = (phrase_at != NO_NODE).nonzero()[0]
    nodes, shapes = phrase_at[within], np.zeros(len(batch), np.int64)
    shapes[within] = joint(phrasebook.shapes[phrasebook.phrase[nodes]], (phrasebook.is_doubtful[nodes], 2))
    next_kanji = next_flagged(np.concatenate([[False], batch.kanji.flags[:-1], [True]])) - 1
    starts, ends = lattice.candidates.starts, lattice.candidates.ends
    return shapes[next_kanji][starts] * batch.kanji.any(starts, ends)


def sure_shape(shape: Shape) -> int:
    """The value of ``phrase_shape`` for a phrase that is not doubtful."""
    return 2 * shape


def commonness(lattice: Lattice) -> Ints:
    """The ``Commonness`` of the candidate's reading, joined with that of the commonest other reading of its span."""
    rows, places = _listings(lattice)
    return _own_and_other(lattice, places, lattice.lexicon.phrasebook.commonness[rows], len(Commonness))


def fame(lattice: Lattice) -> Ints:
    """The same for how many well-known people bear it as a name: five are called 明智 as あけち, and none as めいち."""
    rows, places = _listings(lattice)
    levels = _BEARERS.searchsorted(lattice.lexicon.phrasebook.bearers[rows], side="right")
    return _own_and_other(lattice, places, levels, len(_BEARERS) + 1)


@lru_cache(maxsize=1)  # Two pieces of evidence ask in turn.
def _listings(lattice: Lattice) -> tuple[Ints, Ints]:
    """The rows of the listings of each candidate's span, and for each the candidate, joined with whether the listing
    has another reading than the candidate's."""
    candidates, phrasebook = lattice.candidates, lattice.lexicon.phrasebook
    nodes = lattice.parses.phrases.nodes_of(candidates.starts, candidates.ends)
    listed = (nodes != NO_NODE).nonzero()[0]
    owners, rows = expand_ranges(phrasebook.first_row[nodes[listed]], phrasebook.last_row[nodes[listed]])
    tokens = listed[owners]
    return rows, joint(tokens, (phrasebook.sounds[rows] != candidates.sounds[tokens], 2))


def _own_and_other(lattice: Lattice, places: Ints, levels: np.ndarray, count: int) -> Ints:
    """For each candidate, the level of its own listing, joined with the highest among the others."""
    highest = np.zeros(2 * len(lattice.candidates.starts), np.int64)
    np.maximum.at(highest, places, levels.astype(np.int64))
    return joint(highest[::2], (highest[1::2], count))
